#version 300 es
precision highp float;
uniform mat2 a, b;
out vec4 color;

void main() {
    mat2 m = -(a + 1.0) / b + a * b;
    color = vec4(m[0], m[1]);
}
