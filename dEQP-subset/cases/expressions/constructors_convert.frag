#version 300 es
// Constructors convert, truncate, and fill from the identity.
// Each condition is tested twice: folded by the translator, and at run time.
// mesa: it does not fold a vector made from a matrix, and folds bool(0.5) to false
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define HOLDS(z) ( \
    ivec3(z - 1.9, true, 4000000000u) == ivec3(-1, 1, -294967296) && \
    vec2(int(z) - 1, uint(z) - 256u) == vec2(-1.0, 4294967040.0) && \
    bvec3(-z, 0.5, int(z) + 2) == bvec3(false, true, true) && \
    vec3(mat2(z, 1, 2, 3)) == vec3(0, 1, 2) && \
    mat3x2(z + 2.0) == mat3x2(2, 0, 0, 2, 0, 0) && \
    mat3(mat4x2(z, 1, 2, 3, 4, 5, 6, 7)) == mat3(0, 1, 0, 2, 3, 0, 4, 5, 1) && \
    mat2(vec3(z, 1, 2), vec2(3, 4))[1].ts == vec2(3, 2))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
