#version 300 es
// translate: gpu=other
precision highp float;
uniform struct Layer { float opacity; sampler2D image; } layer;
uniform sampler2D masks[2];
out vec4 color;

vec4 mask() { return texture(masks[1], vec2(0.5)); }

void main() { color = texture(layer.image, vec2(0.5)) * layer.opacity * mask(); }
