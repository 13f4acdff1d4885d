#version 300 es
// ANGLE_texture_multisample brings sampler2DMS to ES 3.00.
// mesa: llvmpipe lacks ANGLE_texture_multisample
#extension GL_ANGLE_texture_multisample : require
precision highp float;
uniform float zero;
out vec4 color;

uniform highp isampler2DMS samples;

void main() {
    bool ok = textureSize(samples) == ivec2(4) && texelFetch(samples, ivec2(3, 1), 2).xy == ivec2(3, 1)
        && texelFetch(samples, ivec2(3, 1), 4 + int(zero)) == ivec4(0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
