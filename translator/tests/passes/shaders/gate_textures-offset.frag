#version 310 es
precision highp float;
uniform sampler2D map;
out vec4 color;

void main() {
    color = textureGatherOffset(map, vec2(0.5), ivec2(0, 16));
}
