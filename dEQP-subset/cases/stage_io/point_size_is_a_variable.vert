#version 300 es
in vec4 position;
flat out float size;

void main() {
    gl_Position = position;
    gl_PointSize = 2.0;
    gl_PointSize += position.w;
    size = gl_PointSize;
}
