#version 300 es
// A write-back is seen by later arguments and by nested calls in the same expression.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float raise(inout vec2 v) { v += 1.0; return v.x; }
float pair(float a, float b) { return a * 10.0 + b; }

void main() {
    vec4 v = vec4(zero);
    float digits = pair(raise(v.zy), raise(v.yx));
    vec3 old = v.xyz++;
    bool ok = digits == 12.0 && old == vec3(1, 2, 1) && v == vec4(2, 3, 2, 0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
