#version 300 es
// The matrix functions that Metal lacks.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;
const mat4 M = mat4(2, 1, 4, 3, -1, 3, 2, 5, 6, 2, -3, 1, 1, -4, 2, 7);

#define NEAR(a, b) (distance(a, b) < 0.001)
#define HOLDS(z) ( \
    outerProduct(vec2(z + 1.0, 2.0), vec3(3.0, 4.0, 5.0)) == mat3x2(3, 6, 4, 8, 5, 10) && \
    matrixCompMult(mat2x3(z, 1, 2, 3, 4, 5), mat2x3(6, 5, 4, 3, 2, 1)) == mat2x3(0, 5, 8, 9, 8, 5) && \
    transpose(mat2x3(z, 1, 2, 3, 4, 5)) == mat3x2(0, 3, 1, 4, 2, 5) && \
    determinant(mat3(z + 1.0, 2, 3, 0, 1, 4, 5, 6, 0)) == 1.0 && \
    inverse(mat2(z + 1.0, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5) && \
    inverse(mat3(z + 1.0, 2, 3, 0, 1, 4, 5, 6, 0)) == mat3(-24, 18, 5, 20, -15, -4, -5, 4, 1) && \
    NEAR(inverse(M + z) * (M * vec4(1, -2, 3, 5)), vec4(1, -2, 3, 5)) && \
    NEAR((vec4(7, 1, -3, 2) * M) * inverse(M + z), vec4(7, 1, -3, 2)))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
