#version 300 es
precision mediump float;
out vec4 color;
uniform float enabled;
void main() {
    if (enabled) color = vec4(1.0);
}
