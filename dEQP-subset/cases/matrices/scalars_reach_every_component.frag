#version 300 es
// Sums with a scalar, signs, increments and quotients act on each component, not the diagonal.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

// GLSL lets a quotient be 2.5 units in the last place off, and fast math uses that.
bool is_quotient(mat2 found, mat2 exact) {
    return all(lessThanEqual(abs(vec4(found - exact)), abs(vec4(exact)) * 3e-7));
}

void main() {
    float s = 2.0 + zero;
    mat2 m = mat2(1, 2, 4, 8) + zero, n = m;
    mat2 old = n++;
    n -= s;
    --n;
    n /= mat2(s, s, s, s);
    bool ok = m + s == mat2(3, 4, 6, 10) && s - m == mat2(1, 0, -2, -6) && -m == mat2(-1, -2, -4, -8) && +m == m
        && is_quotient(8.0 / m, mat2(8, 4, 2, 1)) && is_quotient(m / m, mat2(1, 1, 1, 1))
        && old == m && is_quotient(n, mat2(-0.5, 0, 1, 3));
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
