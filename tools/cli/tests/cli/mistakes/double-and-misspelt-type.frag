#version 300 es
precision highp float;
out vec4 color;
void main() {
    Vec3 a = Vec3(1.0);
    double b = 1.0;
}
