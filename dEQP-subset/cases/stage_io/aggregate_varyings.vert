#version 300 es
struct S { vec2 v; mat2 m; };
in vec4 position;
out mat2x3 matrix;
out vec2 list[3];
out S record;
flat out ivec2 numbers[2];

void main() {
    gl_Position = position;
    matrix = mat2x3(1, 2, 3, 4, 5, 6);
    for (int i = 0; i < 3; i++) list[i] = vec2(i, i * i);
    record = S(vec2(7, 8), mat2(2.0));
    numbers = ivec2[](ivec2(0), ivec2(-3, 0x7fffffff));
}
