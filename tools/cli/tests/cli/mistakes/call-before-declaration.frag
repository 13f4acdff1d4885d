#version 300 es
precision mediump float;
out vec4 color;
void main() {
    color = shade(0.5);
}
vec4 shade(float level) {
    return vec4(level);
}
