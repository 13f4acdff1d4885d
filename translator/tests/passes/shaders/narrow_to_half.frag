#version 300 es
// translate: mediump=half
precision mediump float;
uniform sampler2D image;
uniform vec3 tint;
uniform highp float time;
in vec2 uv;
out vec4 color;
float luma(vec3 c) { return dot(c, vec3(0.25, 0.5, 0.25)); }
void main() {
    vec3 c = texture(image, uv).rgb * tint;
    c *= sin(time);
    color = vec4(c, 1.0 - luma(c));
}
