#version 300 es
// A comma expression runs from the left, also as an argument and where it needs statements.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void twice(inout float x) { x *= 2.0; }
float second(float a, float b) { return b; }

void main() {
    vec2 v = vec2(1.0 + zero);
    float result = (v.x += 2.0, twice(v.x), v.x += 1.0, twice(v.x), v.x);
    bool ok = result == 14.0 && second((v.y = 5.0, 0.0), (twice(v.y), v.y)) == 10.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
