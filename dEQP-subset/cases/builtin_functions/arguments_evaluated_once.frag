#version 300 es
// A function that is written out as a formula must not repeat its arguments' effects.
precision highp float;
uniform float zero;
out vec4 color;

float calls = 0.0;
float next() { return ++calls + zero; }

void main() {
    bool ok = mod(next() + 6.0, next()) == 1.0;
    ok = ok && mix(next(), next(), next()) == 8.0;
    ok = ok && distance(next(), next() * 2.0) == 8.0;
    ok = ok && clamp(vec2(0.0, 20.0), next(), next()) == vec2(8.0, 9.0);
    ok = ok && outerProduct(vec2(next()), vec2(1.0, next())) == mat2(10, 10, 110, 110);
    color = ok && calls == 11.0 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
