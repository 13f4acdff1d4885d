#version 300 es
precision highp float;
out vec4 color;

void fill(out vec2 whole, out vec2 part) {
    whole = vec2(1.0);
    part.x = 1.0;
}

void main() {
    float alpha;
    vec2 a, b;
    fill(a, b);
    color = vec4(a + b, 0.0, alpha);
}
