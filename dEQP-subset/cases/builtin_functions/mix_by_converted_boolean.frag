#version 300 es
// A weight that is converted from booleans chooses, even beside an infinity.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    vec2 far = vec2(uintBitsToFloat(0x7f800000u + uint(zero)), 3.0);
    bool ok = mix(far, vec2(1, 2), vec2(greaterThan(far, vec2(4)))) == vec2(1, 3)
        && mix(far, vec2(1, 2), float(zero == 0.0)) == vec2(1, 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
