#version 310 es
// One struct has a different size and alignment in each layout.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Small { float x, y; };
layout(std140) uniform Padded { float first; Small s; float next; Small list[2]; } padded;
layout(std430, binding = 0) readonly buffer Tight { float first; Small s; float next; Small list[2]; } tight;

void main() {
    int i = 1 + int(zero);
    Small chosen = i == 1 ? padded.list[i] : tight.s;
    bool ok = padded.s == Small(4.0, 5.0) && padded.next == 8.0 && chosen == Small(16.0, 17.0)
        && tight.s == Small(1.0, 2.0) && tight.next == 3.0 && tight.list[i].y == 7.0 && tight.list[0] == padded.s;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
