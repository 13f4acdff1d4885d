#version 300 es
// The relational functions work component by component.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    lessThan(vec3(z, 1.0, 2.0), vec3(1.0)) == bvec3(true, false, false) && \
    lessThanEqual(ivec3(z - 1.0, 1, 2), ivec3(1)) == bvec3(true, true, false) && \
    greaterThan(uvec2(z, 0x80000000u), uvec2(1u)) == bvec2(false, true) && \
    not(greaterThanEqual(vec2(z, 1.0), vec2(1.0))) == bvec2(true, false) && \
    equal(bvec2(z, true), bvec2(true)) == bvec2(false, true) && \
    any(notEqual(vec2(z, 1.0), vec2(-0.0, 2.0))) && \
    !all(notEqual(vec2(z, 1.0), vec2(-0.0, 2.0))))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
