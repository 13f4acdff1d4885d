#version 300 es
// Zero gradients select level 0, on every target.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2DArrayShadow depths;

void main() {
    vec4 at = vec4(0.6 + zero, 0.1, 1.0, 0.4);
    bool ok = textureGrad(depths, at, vec2(0), vec2(0)) == 1.0 && textureGrad(depths, at.yxzw, vec2(0), vec2(0)) == 0.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
