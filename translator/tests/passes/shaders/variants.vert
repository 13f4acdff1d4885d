#version 300 es
// translate: rasterizer-discard=on render-target=screen
in vec4 position;

void main() { gl_Position = position; }
