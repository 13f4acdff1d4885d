#version 300 es
// mod takes the sign of the divisor, where fmod takes that of the dividend.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    mod(z - 1.5, 2.0) == 0.5 && \
    mod(z + 1.5, -2.0) == -0.5 && \
    mod(vec3(z - 1.0, 5.0, -8.0), 4.0) == vec3(3.0, 1.0, 0.0) && \
    mod(vec2(z + 7.0, -7.0), vec2(-4.0, 2.0)) == vec2(-1.0, 1.0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
