#version 300 es
// `x op= e` fixes the place first, and reads its value after `e`.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float total;
int at;
int counts[2];
mat2 turn;
float bump() { total += 10.0; return 5.0; }
int move() { counts[at] = 40; return 2; }
mat2 grow() { turn = mat2(3.0); return mat2(2.0); }

void main() {
    total = 1.0 + zero;
    total += bump();
    int a = 3 + int(zero), b = 5;
    a ^= b ^= a ^= b;
    counts = int[](8, 9);
    at = int(zero);
    counts[at] /= move();
    turn = mat2(1.0);
    turn *= grow();
    mediump float narrow = 1.0 + zero;
    narrow += (narrow = 4.0) + zero;
    bool ok = total == 16.0 && a == 5 && b == 3 && counts == int[](20, 9) && turn == mat2(6.0) && narrow == 8.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
