#version 300 es
// An operation takes the highest precision of its operands, and blocks keep 32-bit members.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Values { mediump vec2 low; lowp float next; };
mediump float halve(mediump float x) { return x * 0.5; }
void store(out highp float x) { x = 0.25; }

void main() {
    mediump float small = 1.0 + zero, written;
    highp float large = 65536.0 + zero;
    store(written);
    bool ok = small + large == 65537.0 && max(small, large) == large && halve(large / 1024.0) == 32.0
        && low == vec2(0, 1) && next == 2.0 && written == 0.25 && (zero < 1.0 ? large : small) == large
        && abs(tanh(small) - 0.7616) < 0.01 && abs(atan(small, small) - 0.7854) < 0.01;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
