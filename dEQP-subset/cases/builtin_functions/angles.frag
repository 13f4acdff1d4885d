#version 300 es
// The arc tangent is defined on the axes, and tanh for large arguments.
// Each condition is tested twice: folded by the translator, and at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define NEAR(a, b) (distance(a, b) < 0.001)
#define HOLDS(z) ( \
    NEAR(atan(z, -1.0 + z) * atan(z, -1.0), 9.8696) && \
    NEAR(atan(vec2(z + 1.0, -2.0), vec2(z)), vec2(1.5708, -1.5708)) && \
    NEAR(atan(z - 1.0, -1.0), -2.3562) && \
    NEAR(tanh(vec2(z + 20.0, -0.5)), vec2(1.0, -0.4621)) && \
    NEAR(radians(vec2(z + 180.0, -45.0)), vec2(3.1416, -0.7854)) && \
    NEAR(degrees(z + 0.5), 28.6479))

void main() {
    const bool folded = HOLDS(0.0);
    color = folded && HOLDS(zero) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
