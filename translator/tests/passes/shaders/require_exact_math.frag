#version 320 es
precision highp float;
uniform float a, b;
out vec4 color;

void main() {
    precise float error = (a + b) - a - b;
    color = vec4(error);
}
