#version 300 es
// A shift keeps its left operand's type, shifts bits out of a signed value, and survives any count.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int sink;

void main() {
    int n = 4 + int(zero);
    ivec2 pair = ivec2(-16, 0x7fffffff);
    pair <<= uint(n);
    sink = (n << (n * 10)) + (n >> -n);
    bool ok = (-64 >> uint(n)) == -4 && (0x80000000u >> n) == 0x08000000u && (n << 29) == -0x7fffffff - 1
        && pair == ivec2(-256, -16) && (uvec2(1, 2) << ivec2(n, 1)) == uvec2(16, 4);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
