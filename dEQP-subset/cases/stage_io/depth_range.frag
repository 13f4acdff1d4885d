#version 300 es
// Both stages see the depth range, as members and as a whole.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

flat in vec3 from_vertex;
float span(gl_DepthRangeParameters range) { return range.far - range.near; }

void main() {
    bool ok = from_vertex == vec3(0, 1, 1) && gl_DepthRange.diff == 1.0 && span(gl_DepthRange) == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
