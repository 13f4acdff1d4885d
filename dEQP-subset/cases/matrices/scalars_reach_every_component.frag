#version 300 es
// Sums with a scalar, signs, increments and quotients act on each component, not the diagonal.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    float s = 2.0 + zero;
    mat2 m = mat2(1, 2, 4, 8) + zero, n = m;
    mat2 old = n++;
    n -= s;
    --n;
    n /= mat2(s, s, s, s);
    bool ok = m + s == mat2(3, 4, 6, 10) && s - m == mat2(1, 0, -2, -6) && -m == mat2(-1, -2, -4, -8) && +m == m
        && 8.0 / m == mat2(8, 4, 2, 1) && m / m == mat2(1, 1, 1, 1) && old == m && n == mat2(-0.5, 0, 1, 3);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
