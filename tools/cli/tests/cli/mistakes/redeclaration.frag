#version 300 es
precision mediump float;
out vec4 color;
uniform float time;
uniform highp float time;
void main() {
    color = vec4(time);
}
