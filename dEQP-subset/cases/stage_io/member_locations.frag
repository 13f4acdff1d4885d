#version 320 es
// A member's own location leaves a gap that another varying can take.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(location = 0) in B { flat vec4 a; layout(location = 5) flat mat2 b; flat vec4 c; };
layout(location = 1) flat in vec4 d;

void main() {
    bool ok = a.x == 1.0 && b[1].y == 2.0 && c.x == 3.0 && d.x == 4.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
