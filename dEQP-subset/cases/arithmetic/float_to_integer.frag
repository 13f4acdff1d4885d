#version 300 es
// Conversion truncates, is exact up to the largest float that fits, and survives any other.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int sink;

void main() {
    float huge = 1e30 + zero;
    sink = int(huge) + int(-huge) + int(uint(-huge)) + ivec2(vec2(huge * huge, zero / zero)).y;
    bool ok = ivec2(vec2(2.9, -2.9) + zero) == ivec2(2, -2) && int(2147483520.0 + zero) == 2147483520
        && int(-2147483648.0 + zero) == -0x7fffffff - 1 && uint(4294967040.0 + zero) == 4294967040u;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
