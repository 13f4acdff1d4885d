#version 300 es
precision mediump float;
out vec4 color;
uniform sampler2D scene;
void main() {
    vec4 sample = texture(scene, vec2(0.5));
    color = sample;
}
