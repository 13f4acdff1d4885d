#version 300 es
// Bit casts and half packing work on 32-bit values of any precision and width.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    mediump float one = 1.0 + zero;
    vec3 v = vec3(one, -2.0, 0.5);
    bool ok = floatBitsToInt(one) == 0x3f800000 && floatBitsToUint(v) == uvec3(0x3f800000u, 0xc0000000u, 0x3f000000u)
        && intBitsToFloat(floatBitsToInt(v.zy) + 0x800000) == vec2(1, -4) && uintBitsToFloat(0x40400000u) == 3.0
        && packHalf2x16(v.xy) == 0xc0003c00u && unpackHalf2x16(0x38004200u + uint(zero)) == vec2(3.0, 0.5);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
