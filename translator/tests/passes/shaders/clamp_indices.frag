#version 300 es
precision highp float;
uniform vec4 colors[4];
uniform int chosen;
out vec4 color;

void main() {
    color = colors[chosen];
    for (int i = 0; i < 3; i++) color[i] += colors[i + 1].x + colors[i + 2].x;
}
