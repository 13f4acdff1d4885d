#version 300 es
// Invariant outputs that take the same operations on the same values are equal.
precision highp float;
flat in float first;
flat in float second;
out vec4 color;

void main() {
    color = first == second ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
