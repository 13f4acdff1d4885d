#version 300 es
// Products of matrices that are not square.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    mat2x3(z, 1, 2, 3, 4, 5) * vec2(1, 10) == vec3(30, 41, 52) && \
    vec3(1, 10, 100) * mat2x3(z, 1, 2, 3, 4, 5) == vec2(210, 543) && \
    mat3x2(z, 1, 2, 3, 4, 5) * mat2x3(1, 0, 2, 0, 1, 1) == mat2(8, 11, 6, 8) && \
    8.0 / mat2(z + 1.0, 2, 4, 8) - 1.0 == mat2(7, 3, 1, 0))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
