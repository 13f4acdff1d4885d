#version 300 es
precision highp float;
out vec4 color;
#define PI 3.14;
void main() {
    color = vec4(PI * 2.0);
    float turn = PI * 2.0;
}
