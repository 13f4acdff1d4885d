#version 320 es
// A gather's offset need not be constant. One that is out of range gives some texel, and no trap.
precision highp float;
uniform float zero;
out vec4 color;

uniform highp sampler2D map;

void main() {
    vec2 corner = vec2(0.25);
    bool ok = textureGatherOffset(map, corner, ivec2(2.0 + zero, 0)) == vec4(2, 3, 3, 2)
        && textureGatherOffset(map, corner, ivec2(0, zero - 7.0), 1) == vec4(2, 2, 1, 1)
        && textureGatherOffset(map, corner, ivec2(zero + 1000.0), 3) == vec4(0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
