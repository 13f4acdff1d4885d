#version 300 es
// The offset becomes a parameter of a helper, which only the pass for gathers clamps.
precision highp float;
uniform highp sampler2DShadow map;
in vec3 at;
out float lit;
void main() { lit = textureGradOffset(map, at, at.xy, at.yz, ivec2(1, 2)); }
