#version 300 es
// gl_VertexID and gl_InstanceID are ints, in sums, comparisons and overloads.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in float below;
flat in int instance;

void main() {
    bool ok = abs(below - 1.0) < 0.01 && instance == -1;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
