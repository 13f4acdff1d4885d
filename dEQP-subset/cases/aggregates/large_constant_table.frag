#version 300 es
// A large table, local or global, can be indexed at run time and copied.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define ROW(n) vec4(n, 1, 2, 3), vec4(n, 5, 6, 7), vec4(n, 9, 10, 11), vec4(n, 13, 14, 15)
const vec4 GLOBAL[20] = vec4[](ROW(0), ROW(1), ROW(2), ROW(3), ROW(4));

void main() {
    const vec4 LOCAL[20] = vec4[](ROW(5), ROW(6), ROW(7), ROW(8), ROW(9));
    int i = 18 + int(zero);
    vec4 copy[20] = LOCAL;
    copy[i].x = 0.5;
    bool ok = GLOBAL[i] == vec4(4, 9, 10, 11) && LOCAL[i].x == 9.0 && copy[i].xy == vec2(0.5, 9);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
