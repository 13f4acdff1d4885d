#version 300 es
// Arrays can be returned, assigned in a chain and indexed as the value of an assignment.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int[3] reversed(int a[3]) { return int[](a[2], a[1], a[0]); }

void main() {
    int a[3] = int[](1, 2, 3 + int(zero)), b[3], c[3];
    c = b = reversed(a);
    a = reversed(a);
    b[0] = 9;
    bool ok = a == c && c == int[](3, 2, 1) && reversed(b)[2] == 9 && (c = b)[0] == 9;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
