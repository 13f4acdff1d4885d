#version 300 es
precision highp float;
out vec4 color;

void main() {
    float measured[1000], used[2];
    color = vec4(measured.length()) + used[1];
}
