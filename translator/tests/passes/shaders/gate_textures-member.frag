#version 320 es
// translate: platform=ios msl-version=2.2
precision highp float;
uniform struct Material { highp sampler2DMSArray layers; vec4 tint; } material;
out vec4 color;

void main() {
    color = material.tint;
}
