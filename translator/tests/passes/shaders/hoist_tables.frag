#version 300 es
precision highp float;
uniform int i;
out vec4 color;

void main() {
    const float weights[3] = float[](0.25, 0.5, 0.25);
    vec2 corners[2] = vec2[](vec2(0.0), vec2(1.0, -1.0));
    color = vec4(corners[i], weights[i], int[](3, 1)[i]);
}
