#version 310 es
// Operands that differ in one node, or in their effects, are compared and not tested for NaN.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Pair { float a, b; };
float count;
float next() { return ++count; }
float one() { return 1.0; }
float two() { return 2.0; }

void main() {
    float x = 1.0 + zero, y = 2.0 + zero, list[2] = float[](x, y);
    vec2 v = vec2(x, y);
    Pair pair = Pair(x, y);
    count = zero;
    bool ok = x != y && -x != +x && -x != -y && x + y != x - y && x + 1.0 != x + 2.0 && pair.a != pair.b;
    ok = ok && v.x != v.y && v.xy != v.yx && list[0] != list[1] && one() != two() && min(x, y) != max(x, y);
    ok = ok && vec2(x) != vec2(x, y) && atan(x) != atan(x, y) && (x < y ? x : y) != (x < y ? y : x);
    ok = ok && x * 2.0 != (x + x) * 2.0 && (x += 1.0) != (x += 1.0) && next() != next() && count == 2.0;
    ok = ok && y++ != y++ && pair == pair && list == list && mat2(x) == mat2(x) && !(v != v);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
