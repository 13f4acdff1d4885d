#version 300 es
// The length of a returned array is known, but the call still happens.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int calls = 0;
float[3] make() { calls++; return float[3](zero, zero, zero); }

void main() {
    int count = make().length();
    bool ok = count == 3 && calls == 1;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
