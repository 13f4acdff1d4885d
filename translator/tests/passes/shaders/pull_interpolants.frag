#version 300 es
#extension GL_OES_shader_multisample_interpolation : require
precision highp float;
in vec2 uv;
centroid in float weights[2];
flat in float layer;
uniform int i;
out vec4 color;

void main() {
    color.xy = interpolateAtOffset(uv, vec2(0.25)) - uv;
    color.z = interpolateAtSample(weights[i], 1);
    color.w = interpolateAtCentroid(layer);
}
