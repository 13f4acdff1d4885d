#version 300 es
// translate: rasterizer-discard=true render-target=screen
in vec4 position;

void main() { gl_Position = position; }
