#version 300 es
// Calls, constructors and built-ins evaluate their arguments once each, from the left.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int counter;
int next() { return ++counter; }
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }
struct S { int a, b; };

void main() {
    counter = int(zero);
    bool ok = digits(next(), next(), next()) == 123 && ivec3(next(), next(), next()) == ivec3(4, 5, 6)
        && S(next(), next()) == S(7, 8) && int[](next(), next()) == int[](9, 10)
        && step(float(next()), float(next())) == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
