#version 300 es
// The geometric functions on vectors.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define NEAR(a, b) (distance(a, b) < 0.001)
#define HOLDS(z) ( \
    NEAR(length(vec2(z + 3.0, 4.0)), 5.0) && \
    cross(vec3(z + 1.0, 2.0, 3.0), vec3(4.0, 5.0, 7.0)) == vec3(-1.0, 5.0, -3.0) && \
    NEAR(normalize(vec3(z, 3.0, -4.0)), vec3(0.0, 0.6, -0.8)) && \
    reflect(vec2(z + 1.0, -1.0), vec2(0.0, 1.0)) == vec2(1.0, 1.0) && \
    reflect(vec2(z + 1.0, -1.0), vec2(0.0, 2.0)) == vec2(1.0, 7.0) && \
    NEAR(refract(vec2(z + 0.8, -0.6), vec2(0.0, 1.0), 0.75), vec2(0.6, -0.8)) && \
    faceforward(vec2(z, 1.0), vec2(1.0, 1.0), vec2(2.0, -1.0)) == vec2(0.0, -1.0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
