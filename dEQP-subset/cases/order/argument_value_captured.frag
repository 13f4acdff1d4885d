#version 300 es
// An in argument keeps the value it had before later arguments ran.
// mesa: Mesa reads a variable argument after later arguments have run
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int level;
int bump() { level++; return 0; }
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }

void main() {
    level = 1 + int(zero);
    bool ok = digits(level, bump(), level) == 102;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
