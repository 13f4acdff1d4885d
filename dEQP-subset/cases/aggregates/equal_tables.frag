#version 300 es
// Tables are shared only if they have the same type and values, and are never written.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define EIGHT(x) x, x, x, x, x, x, x, x
#define MANY(last) int[33](EIGHT(1), EIGHT(2), EIGHT(3), EIGHT(4), last)
const int first[33] = MANY(5), twin[33] = MANY(5), other[33] = MANY(6);
int at_end(int list[33]) { return list[32]; }

void main() {
    int i = 1 + int(zero), changed[2] = int[](1, 2), kept[2] = int[](1, 2), again[2] = int[](1, 2);
    uint same_bits[2] = uint[](1u, 2u);
    mat2 turns[2] = mat2[](mat2(1), mat2(1, 2, 3, 4));
    changed[i] = 7;
    bool ok = first[31 + i] == 5 && twin[31 + i] == 5 && other[31 + i] == 6 && at_end(MANY(7)) == 7;
    ok = ok && changed[i] == 7 && kept[i] == 2 && again[i] == 2 && same_bits[i] - 3u > 9u && turns[i][i] == vec2(3, 4);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
