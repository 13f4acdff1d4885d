#version 300 es
// Matrices, arrays and structs cross between stages, and can be indexed at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct S { vec2 v; mat2 m; };
in mat2x3 matrix;
in vec2 list[3];
in S record;
flat in ivec2 numbers[2];

void main() {
    int i = 1 + int(zero);
    bool ok = distance(matrix[i], vec3(4, 5, 6)) < 0.01 && distance(list[i + 1], vec2(2, 4)) < 0.01
        && distance(record.m[i] + record.v, vec2(7, 10)) < 0.01 && numbers[i] == ivec2(-3, 0x7fffffff);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
