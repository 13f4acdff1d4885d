#version 300 es
// A guard stays where a counter or a constant just reaches the value that needs it.
// mesa: OpenGL ES leaves these values undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    int k = int(zero), lowest = k - 0x7fffffff - 1, sum = 0, list[3] = int[](1, 2, 3);
    bool ok = lowest / -1 == lowest && lowest / -2 == 0x40000000 && (k - 7) % 3 == -1;
    for (int i = 0; i < 2; i++) ok = ok && (k + 6) / i == 6 && 6 % i == 0 && uint(k) / uint(i) < 2u;
    for (int i = -2; i < 0; i++) ok = ok && lowest / i != 0 && 7 % i >= 0 && i % 2 <= 0;
    for (int i = -1; i < 1; i++) ok = ok && (k + 6) / i != 0;
    for (int i = 31; i <= 32; i++) ok = ok && (k + 1) << i != 0 && lowest >> i != 0;
    for (int i = -1; i <= 0; i++) ok = ok && uint(k + 1) << i != 0u;
    for (int i = 0; i <= 3; i++) sum += list[i];
    for (int i = 2; i >= -1; i--) sum += list[i];
    for (int i = 0; i < (list[i] & 3); i++) sum += 0x7fffffff + i - 0x7fffffff;
    for (int i = 0; i < ((0x7ffffffd + i) & 3); i++) ok = ok && i < 3;
    for (int i = 3; i > (6 / i & 0); i--) ok = ok && i > 0;
    ok = ok && sum == 19 && lowest >> 31 == -1 && (k - 1) << 31 == lowest && -lowest == lowest;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
