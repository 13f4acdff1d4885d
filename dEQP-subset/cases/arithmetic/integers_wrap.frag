#version 300 es
// Signed sums, differences, products, negation, abs and increments wrap.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    int most = 0x7fffffff + int(zero), least = most + 1;
    int up = most, down = least, product = most;
    ivec2 pair = ivec2(most, least);
    up++;
    --down;
    product *= 2;
    pair += ivec2(1, -1);
    bool ok = least < 0 && least - 1 == most && most * most == 1 && -least == least && abs(least) == least
        && up == least && down == most && product == -2 && pair == ivec2(least, most) && -pair == ivec2(least, -most);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
