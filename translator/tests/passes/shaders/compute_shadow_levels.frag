#version 300 es
precision highp float;
uniform highp sampler2DShadow shadow;
in vec3 p;
in vec2 dx, dy;
out float light;

void main() {
    light = textureGrad(shadow, p, dx, dy);
}
