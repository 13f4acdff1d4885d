#version 310 es
#extension GL_EXT_shader_implicit_conversions : require
// An out argument is converted when it is copied back.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void negative(out ivec2 result) { result = ivec2(-1, int(zero) + 2); }

void main() {
    vec2 floats;
    uvec2 bits;
    float exponent;
    negative(floats);
    negative(bits);
    frexp(zero + 12, exponent);
    bool ok = floats == vec2(-1.0, 2.0) && bits == uvec2(0xffffffffu, 2u) && exponent == 4;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
