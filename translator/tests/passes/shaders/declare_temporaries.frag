#version 300 es
precision highp float;
out vec4 color;

bool halve(inout float x) { x *= 0.5; return x > 0.1; }

void main() {
    if (halve(color.x)) color.w = 1.0;
    else if (halve(color.y)) color.w = 2.0;
    do { color.w += 1.0; } while (halve(color.z));
}
