#version 300 es
// A scalar argument goes with each component of a vector.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    min(vec2(z, 3.0), 1.0) == vec2(0.0, 1.0) && \
    max(ivec3(z, -4, 9), int(z) - 2) == ivec3(0, -2, 9) && \
    clamp(uvec2(z, 0xffffffffu), 2u, uint(z) + 5u) == uvec2(2u, 5u) && \
    step(z + 1.0, vec3(0.5, 1.0, 2.0)) == vec3(0.0, 1.0, 1.0) && \
    smoothstep(z, 2.0, vec3(-1.0, 1.0, 3.0)) == vec3(0.0, 0.5, 1.0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
