#version 300 es
// Each compound assignment and step gives what its operator gives, in every type.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define SAME(type, start, op, update, by) { type a = type(start), b = a op by; ok = ok && (a update by) == b && a == b; }

void main() {
    int k = int(zero);
    bool ok = true;
    SAME(int, k + 0x7fffffff, +, +=, 2) SAME(int, k - 0x7fffffff, -, -=, 2) SAME(int, k + 0x40000001, *, *=, 4)
    SAME(int, k - 1, <<, <<=, 31) SAME(int, k - 8, >>, >>=, 1u) SAME(int, k + 6, ^, ^=, 3) SAME(ivec2, k + 7, %, %=, 4)
    SAME(uint, k + 7, /, /=, 2u) SAME(uvec2, k + 7, -, -=, 9u) SAME(uvec2, k + 7, <<, <<=, ivec2(1, 2))
    SAME(vec2, k + 2, *, *=, mat2(1, 2, 3, 4)) SAME(mat2, k + 2, /, /=, mat2(1, 2, 4, 8)) SAME(mat2x3, k + 2, -, -=, 1.0)
    vec2 v = vec2(zero, 1);
    uvec2 u = uvec2(k);
    mat2 m = mat2(zero);
    ok = ok && v++ == vec2(0, 1) && --v == vec2(0, 1) && u-- == uvec2(0) && ++u == uvec2(0);
    ok = ok && m++ == mat2(0) && ++m == mat2(2, 2, 2, 2) && +m == m && -m == mat2(-2, -2, -2, -2) && 3.0 - m == m / 2.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
