#version 300 es
precision highp float;
uniform vec4 v;
uniform mat4 m;
uniform int i;
out vec4 color;

void main() {
    mat3 rotation = mat3(m);
    mat2 pairs = mat2(v * 2.0);
    mat3x2 wide = mat3x2(pairs);
    ivec2 cell = ivec2(v);
    color = vec4(pairs) + vec4(i, rotation[0]) + vec4(cell, wide[2]);
}
