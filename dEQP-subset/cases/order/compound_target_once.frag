#version 300 es
// The target of a compound assignment or an increment is evaluated once.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int calls = 0;
int pick() { calls++; return 1 + int(zero); }

void main() {
    int a[2] = int[](0, 20);
    ivec3 v = ivec3(8);
    mat2 m[2] = mat2[](mat2(0.0), mat2(2.0));
    a[pick()] += 3;
    a[pick()] /= 2;
    a[pick()] %= 7;
    a[pick()] <<= 1;
    int old = v[pick()]++;
    --v[pick()];
    m[pick()] += 1.0;
    m[pick()]++;
    bool ok = calls == 8 && a[1] == 8 && old == 8 && v == ivec3(8) && m[1] == mat2(4.0, 2.0, 2.0, 4.0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
