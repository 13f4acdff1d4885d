#version 320 es
// Each component of textureGatherOffsets comes from its own offset.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;

void main() {
    const ivec2 OFFSETS[4] = ivec2[](ivec2(-1, 0), ivec2(2, 0), ivec2(0, 1), ivec2(1, 1));
    bool ok = textureGatherOffsets(image, vec2(0.5 + zero), OFFSETS) == vec4(0, 3, 1, 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
