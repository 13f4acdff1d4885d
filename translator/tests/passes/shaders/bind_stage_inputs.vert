#version 300 es
// translate: render-target=texture
layout(location = 2) in mat2 basis;
in vec2 position;

void main() { gl_Position = vec4(basis * position, 0.0, 1.0); }
