#version 300 es
// Integers wrap, divide toward zero, and shift by their signedness.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    0x7fffffff + (int(z) + 1) == 0x80000000 && \
    -(0x80000000 + int(z)) == 0x80000000 && \
    65536 * (int(z) + 65537) == 65536 && \
    uint(z) - 1u == 4294967295u && \
    ivec2(z - 7.0, 7) / 2 == ivec2(-3, 3) && \
    0xfffffff0u / (uint(z) + 16u) == 0x0fffffffu && \
    ivec2(z - 16.0, 16) >> 2u == ivec2(-4, 4) && \
    0xfffffff0u >> int(z) + 28 == 15u && \
    (~int(z) & 12 | 1 ^ 3) == 14 && \
    0x80000000u > uint(z) + 1u)

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
