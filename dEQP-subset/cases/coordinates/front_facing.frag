#version 300 es
// A counter-clockwise triangle faces the front at either flip.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    bool ok = gl_FrontFacing;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
