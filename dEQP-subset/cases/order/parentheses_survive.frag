#version 300 es
// Grouping is kept wherever precedence alone would change it.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    float a = 8.0 + zero, b = 4.0, c = 2.0;
    uint u = 6u + uint(zero);
    bool t = a > b, f = !t;
    bool ok = a - (b - c) == 6.0 && a / (b / c) == 4.0 && a / (b * c) == 1.0 && -(-a) == a && a - -b == 12.0
        && (u & 3u) == 2u && (u | 1u) * 2u == 14u && (u >> 1) + 1u == 4u && (t ? f : t) == f
        && ((t ? f : t) ? 1 : 2) == 2 && (f && t ^^ t) && !(t || f ^^ t) == f && (vec2(a) + b).y == 12.0
        && (c = 3.0) * 2.0 == 6.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
