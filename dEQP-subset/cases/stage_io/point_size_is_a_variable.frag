#version 300 es
// gl_PointSize can be written and read back while triangles are drawn.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

flat in float size;

void main() {
    bool ok = size == 3.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
