#version 300 es
precision highp float;
out vec4 color;

float[3] paint() {
    color = vec4(1.0);
    return float[](1.0, 2.0, 3.0);
}

void main() {
    int count = paint().length();
    color.x = float(count);
}
