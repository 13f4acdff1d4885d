#version 300 es
// A loop's condition may declare a variable, which is set again on each turn.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    int left = 3 + int(zero), turns = 0;
    while (bool more = left-- > 0) { if (more) turns++; more = false; }
    for (int i = 0; bool more = i < 2; i += int(more)) turns += 10;
    bool ok = turns == 23 && left == -1;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
