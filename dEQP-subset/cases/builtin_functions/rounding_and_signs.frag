#version 300 es
// Halves go to even, and integers have a sign and a wrapping abs.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    roundEven(vec4(z + 0.5, 1.5, 2.5, -2.5)) == vec4(0.0, 2.0, 2.0, -2.0) && \
    round(vec2(z + 0.6, -1.4)) == vec2(1.0, -1.0) && \
    trunc(z - 1.75) == -1.0 && \
    fract(z - 1.75) == 0.25 && \
    sign(ivec4(z, -9, 0x7fffffff, 0x80000000)) == ivec4(0, -1, 1, -1) && \
    abs(ivec3(z, -9, 0x80000000)) == ivec3(0, 9, 0x80000000) && \
    sign(vec3(z, -0.25, 8.0)) == vec3(0.0, -1.0, 1.0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
