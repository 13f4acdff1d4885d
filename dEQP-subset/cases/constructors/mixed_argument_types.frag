#version 300 es
// Each argument is converted to the element type, whatever its own.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    ivec2 i = ivec2(-3, int(zero));
    bvec2 b = bvec2(i);
    uint u = 7u + uint(zero);
    bool ok = vec4(i, b) == vec4(-3, 0, 1, 0) && ivec4(2.9 + zero, u, b) == ivec4(2, 7, 1, 0)
        && bvec4(0.5 + zero, i, u) == bvec4(true, true, false, true) && uvec3(i, true) == uvec3(0xfffffffdu, 0, 1)
        && vec2(b.x) == vec2(1.0) && mat2(i, b.x, u) == mat2(-3, 0, 1, 7) && mat2(i.x) == mat2(-3.0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
