#version 300 es
precision highp float;
out vec4 color;
void main() {
    if (color.x = 1.0) discard;
}
