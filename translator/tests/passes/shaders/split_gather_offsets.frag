#version 320 es
precision highp float;
uniform sampler2D map;
in vec2 uv;
out vec4 color;

void main() {
    color = textureGatherOffsets(map, uv, ivec2[](ivec2(-2, 0), ivec2(2, 0), ivec2(0, -2), ivec2(0, 2)), 1);
}
