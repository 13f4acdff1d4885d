#version 300 es
// GLSL leaves the power of a negative base undefined, but drivers square it, and shaders rely on that.
precision highp float;
uniform float zero;
out vec4 color;
void main() {
    bool ok = pow(zero - 2.0, 2.0) > 3.9;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
