#version 310 es
// Swizzles, vector elements and matrix parts can be out arguments, of built-ins too.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void set(out float x) { x = 5.0; }
void turn(inout vec2 x) { x = vec2(-x.y, x.x); }

void main() {
    int i = 1 + int(zero);
    vec4 v = vec4(1, 2, 3, 4), whole = vec4(0.0);
    mat2 m = mat2(1, 2, 3, 4);
    ivec2 exponent = ivec2(0);
    set(v[i]);
    turn(v.zx);
    turn(m[i]);
    set(m[0][i]);
    vec2 part = modf(vec2(1.5, 2.25) + zero, whole.wy);
    float mantissa = frexp(8.0 + zero, exponent[i]);
    bool ok = v == vec4(3, 5, -1, 4) && m == mat2(1, 5, -4, 3) && whole == vec4(0, 2, 0, 1)
        && part == vec2(0.5, 0.25) && mantissa == 0.5 && exponent == ivec2(0, 4);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
