#version 300 es
precision highp float;
out vec4 color;
struct Light { vec3 place; }
void main() {}
