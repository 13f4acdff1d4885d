#version 300 es
precision highp float;
out vec4 color;
#define SCALE 2
void main() {
    color = vec4(1.0) * SCALE;
}
