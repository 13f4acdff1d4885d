#version 300 es
precision highp float;
uniform float alpha;
out vec4 color;

float test(float x) {
    if (x < alpha) discard;
    return x;
}

void main() {
    while (true) color.x = test(color.x - 1.0);
}
