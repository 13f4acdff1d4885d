#version 300 es
// Overloads that differ only in array size or struct type stay apart, with out parameters too.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct A { int v; };
struct B { int v; };
int kind(int x[2]) { return 2; }
int kind(int x[3]) { return 3; }
int kind(A x) { return 4; }
int kind(B x) { return 5; }
void set(out int x) { x = 6; }
void set(out uint x) { x = 7u; }

void main() {
    int z = int(zero), i;
    uvec2 u;
    set(i);
    set(u.y);
    bool ok = kind(int[](z, z)) == 2 && kind(int[](z, z, z)) == 3 && kind(A(z)) == 4 && kind(B(z)) == 5
        && i == 6 && u.y == 7u;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
