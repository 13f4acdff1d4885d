#version 300 es
precision highp float;
struct Light { vec3 position; float weights[2]; };
uniform Light a, b;
out vec4 color;

void main() {
    color = vec4(a == b ^^ a.position != b.position);
}
