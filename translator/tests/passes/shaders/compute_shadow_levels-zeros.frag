#version 300 es
// translate: msl-version=2.0
precision highp float;
uniform highp sampler2DShadow shadow;
in vec3 p;
out float light;

void main() {
    light = textureGrad(shadow, p, vec2(0.0), vec2(0.0)) + texture(shadow, p, 0.0);
}
