#version 300 es
precision highp float;
out vec4 color;
float total;

bool bump(inout float x) { x += 1.0; return x > total; }

void main() {
    float alone = 0.0;
    bump(alone);
    bump(total);
    if (alone > 0.0 && bump(color.y)) color.x = alone;
}
