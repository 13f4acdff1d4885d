#version 300 es
// A global that only one function uses still keeps its value between calls.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int issued = 10;
int ticket() { return issued++; }

void main() {
    int first = ticket(), last = int(zero);
    for (int i = 0; i < 3; i++) last = ticket();
    bool ok = first == 10 && last == 13;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
