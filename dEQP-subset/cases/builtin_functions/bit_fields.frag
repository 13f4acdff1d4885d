#version 310 es
// Searches give -1 where there is no bit, and signed fields are sign-extended.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    findLSB(ivec4(z, 8, -1, 0x80000000)) == ivec4(-1, 3, 0, 31) && \
    findLSB(uint(z)) == -1 && \
    findMSB(ivec4(z, -1, -9, 0x80000000)) == ivec4(-1, -1, 3, 30) && \
    findMSB(uvec3(z, 9u, 0x80000000u)) == ivec3(-1, 3, 31) && \
    bitCount(uvec2(z, 0xf0f0u)) == ivec2(0, 8) && \
    bitCount(int(z) - 1) == 32 && \
    bitfieldReverse(uint(z) + 6u) == 0x60000000u && \
    bitfieldExtract(ivec2(0xf0, 0x70), int(z) + 4, 4) == ivec2(-1, 7) && \
    bitfieldExtract(0xf0u, int(z) + 4, 4) == 15u && \
    bitfieldExtract(-5, 0, int(z)) == 0 && \
    bitfieldExtract(-5, 0, int(z) + 32) == -5 && \
    bitfieldInsert(0xffffu, 0x12u, int(z) + 4, 4) == 0xff2fu && \
    bitfieldInsert(ivec2(1), ivec2(-2, 3), 0, int(z) + 32) == ivec2(-2, 3) && \
    ldexp(vec2(z + 3.0, -1.0), ivec2(4, -2)) == vec2(48.0, -0.25))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
