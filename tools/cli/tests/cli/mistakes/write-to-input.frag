#version 300 es
precision mediump float;
out vec4 color;
in vec2 uv;
uniform float time;
void main() {
    uv.x += time;
    time = 0.0;
    color = vec4(uv, 0.0, 1.0);
}
