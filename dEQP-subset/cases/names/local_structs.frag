#version 300 es
// Structs are told apart by declaration, with or without a name, and may share a block's name.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Pair { float first, second; };
struct S { int a; };
int outer(S s) { return s.a; }
int inner() {
    struct S { vec2 a; int b; } one, two;
    struct Pair { S left, right; };
    one = S(vec2(zero), 3);
    two = one;
    return Pair(one, two).right.b;
}

void main() {
    S before = S(1);
    struct S { S nested; float b; };
    struct { S held[2]; } unnamed, copy;
    unnamed.held[0] = unnamed.held[1] = S(before, second);
    copy = unnamed;
    bool ok = outer(copy.held[1].nested) == 1 && inner() == 3 && copy == unnamed && copy.held[0].b == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
