#version 300 es
// Hundreds of operators that become calls, also where they run only sometimes.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define TEN(x) x x x x x x x x x x
#define MANY(x) TEN(TEN(x x x))

void main() {
    int one = 1 + int(zero), steps = 0;
    bool ok = 7 MANY(/ one) == 7 && 3 MANY(<< one >> one) == 3;
    ok = ok && (mat2(2.0) MANY(/ float(one)))[1].y == 2.0;
    while (steps MANY(% (5 * one)) < 2) steps++;
    ok = ok && steps == 2 && (one == 2 ? steps++ MANY(/ one) : 0) == 0 && steps == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
