#version 300 es
precision highp float;
uniform int count;
out vec4 color;

void main() {
    for (int i = 0; i < count; i++) color.x += 1.0;
    for (float t = 0.0; t <= 1.0; t += 0.25) color.y += t;
    for (int i = 0; i <= count; i++) color.z += 1.0;
    while (color.w < color.x) color.w += 0.5;
}
