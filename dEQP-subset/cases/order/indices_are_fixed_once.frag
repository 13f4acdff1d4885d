#version 300 es
// An index is evaluated once and keeps its value, whatever the rest of its expression writes.
// mesa: Mesa reads a variable index after the value has been computed
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int i, calls;
int move() { calls++; i = 2; return 1; }
void bump(inout float x) { i = 2; x += 10.0; }
vec4 make(int n) { calls++; return vec4(n, 2, 3, 4); }

void main() {
    int k = int(zero), list[3] = int[](k, k, k);
    vec3 v = vec3(zero), pair[2] = vec3[](v, v);
    i = calls = k;
    list[i] += move();
    i = k;
    bump(v[i]);
    pair[move()].zyx[k] = 5.0;
    pair[k].zxy.yx[1] = 6.0;
    mat2 m = mat2(make(7)), from_rows = mat2(vec2[](v.xy, v.yx)[move()], make(1).zw.yx);
    bool ok = list == int[](1, 0, 0) && v == vec3(10, 0, 0) && pair == vec3[](vec3(0, 0, 6), vec3(0, 0, 5));
    ok = ok && m == mat2(7, 2, 3, 4) && from_rows == mat2(0, 10, 4, 3) && calls == 5;
    for (int n = 0; list[n]++ > 0 && n < 2; n++) calls++;
    ok = ok && list == int[](2, 1, 0) && calls == 6;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
