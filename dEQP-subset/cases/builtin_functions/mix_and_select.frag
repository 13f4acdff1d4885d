#version 300 es
// mix extrapolates, and with a boolean weight ignores the other operand.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    mix(1.0, 3.0, z + 2.0) == 5.0 && \
    mix(vec2(1.0, 2.0), vec2(3.0, 6.0), z - 0.5) == vec2(0.0) && \
    mix(vec2(1.0, 2.0), vec2(3.0, 6.0), vec2(z, 1.5)) == vec2(1.0, 8.0) && \
    mix(2.0, uintBitsToFloat(0x7f800000u + uint(z)), z > 1.0) == 2.0 && \
    mix(vec3(z), vec3(1.0, 2.0, 3.0), bvec3(true, z, true)) == vec3(1.0, 0.0, 3.0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
