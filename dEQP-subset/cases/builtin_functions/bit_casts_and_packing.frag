#version 310 es
// The first component goes into the low bits.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    floatBitsToInt(vec2(z + 1.0, -2.0)) == ivec2(0x3f800000, 0xc0000000) && \
    intBitsToFloat(0x40400000 + int(z)) == 3.0 && \
    packHalf2x16(vec2(z + 1.0, -2.5)) == 0xc1003c00u && \
    unpackHalf2x16(0xc1003c00u + uint(z)) == vec2(1.0, -2.5) && \
    packUnorm2x16(vec2(z + 2.0, 0.25)) == 0x4000ffffu && \
    packSnorm2x16(vec2(z - 2.0, 0.25)) == 0x20008001u && \
    unpackSnorm2x16(0x00008000u + uint(z)) == vec2(-1.0, 0.0) && \
    packUnorm4x8(vec4(z, 1.0, 0.2, -1.0)) == 0x0033ff00u && \
    packSnorm4x8(vec4(z, 1.0, -1.0, 0.25)) == 0x20817f00u && \
    unpackUnorm4x8(0xff0000ffu + uint(z)) == vec4(1.0, 0.0, 0.0, 1.0) && \
    isinf(uintBitsToFloat(0xff800000u + uint(z))) && \
    isnan(uintBitsToFloat(uvec2(z, 0x7fc00000u))) == bvec2(false, true))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
