#version 320 es
// Blocks of different interfaces may have one name.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in B { flat vec4 a; };
layout(std140) uniform B { vec4 u; };

void main() {
    bool ok = a.x == 5.0 && u.y == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
