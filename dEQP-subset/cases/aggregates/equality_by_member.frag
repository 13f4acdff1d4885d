#version 300 es
// Equality goes through nested arrays, matrices and booleans, and ignores padding.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Inner { bool flag; vec3 v; };
struct Outer { Inner items[2]; mat3x2 m; uint u; };

void main() {
    Outer a = Outer(Inner[](Inner(true, vec3(zero)), Inner(false, vec3(1.0))), mat3x2(1.0), 2u), b = a, c = a, d = a;
    b.items[0].v = -b.items[0].v;
    c.items[1].v.z = 2.0;
    d.m[2].y = 1.0;
    bool ok = a == b && !(a != b) && a != c && !(a == c) && a != d && a.items == d.items && a.m != d.m;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
