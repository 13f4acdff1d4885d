#version 300 es
// Sizes count columns first, and products keep their operand order.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6) + zero;
    mat2x3 diagonal = mat2x3(2.0 + zero);
    bool ok = m * vec3(1, 10, 100) == vec2(531, 642) && vec2(1, 10) * m == vec3(21, 43, 65)
        && m * diagonal == mat2(2, 4, 6, 8) && (diagonal * m)[2] == vec3(10, 12, 0) && m[2][0] == 5.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
