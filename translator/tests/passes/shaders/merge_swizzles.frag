#version 300 es
precision highp float;
uniform int i;
out vec4 color;

void main() {
    color.wzyx.xy = vec2(1.0, 2.0);
    color.zyx[i] = color.bgr[0];
}
