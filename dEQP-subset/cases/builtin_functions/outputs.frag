#version 310 es
// The outputs of built-in functions can be swizzles, and can be their inputs too.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    vec3 whole = vec3(zero);
    bool ok = modf(vec2(zero + 2.5, -1.25), whole.zx) == vec2(0.5, -0.25);
    ok = ok && whole == vec3(-1.0, 0.0, 2.0);

    ivec2 exponent = ivec2(9);
    ok = ok && frexp(zero + 12.0, exponent.y) == 0.75 && exponent == ivec2(9, 4);

    uvec2 u = uvec2(0xffffffffu, uint(zero) + 1u);
    ok = ok && uaddCarry(u, uvec2(2u), u) == uvec2(1u, 3u) && u == uvec2(1u, 0u);
    ok = ok && usubBorrow(u.y, u.x, u.y) == 0xffffffffu && u.y == 1u;
    umulExtended(0x80000001u + uint(zero), 6u, u.x, u.y);
    ok = ok && u == uvec2(3u, 6u);

    ivec2 high, low;
    imulExtended(ivec2(0x40000001, int(zero) - 3), ivec2(-8, 5), high, low);
    ok = ok && high == ivec2(-3, -1) && low == ivec2(-8, -15);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
