#version 300 es
// The geometric functions take scalars too.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define NEAR(a, b) (distance(a, b) < 0.001)
#define HOLDS(z) ( \
    length(z - 3.0) == 3.0 && \
    distance(z + 1.0, 5.0) == 4.0 && \
    dot(z + 2.0, -3.0) == -6.0 && \
    NEAR(normalize(z - 0.25), -1.0) && \
    faceforward(z + 2.0, 1.0, 1.0) == -2.0 && \
    faceforward(z + 2.0, -1.0, 1.0) == 2.0 && \
    reflect(z + 3.0, 1.0) == -3.0 && \
    NEAR(refract(z - 0.6, 1.0, 0.5), -0.9165) && \
    refract(z - 0.6, 1.0, 2.0) == 0.0)

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
