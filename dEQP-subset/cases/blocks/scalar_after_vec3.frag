#version 300 es
// A scalar fills the last four bytes of a three-component vector's sixteen.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Block { vec3 a; float b; float c; vec3 d; ivec3 e; float f; };

void main() {
    bool ok = a == vec3(0, 1, 2) && b == 3.0 && c == 4.0 && d.zx == vec2(10, 8) && d[1 + int(zero)] == 9.0
        && intBitsToFloat(e) == vec3(12, 13, 14) && f == 15.0 && mat3(2.0) * a == vec3(0, 2, 4);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
