#version 300 es
// translate: feedback=velocity render-target=screen
in vec2 position;
out vec2 velocity;

void main() { velocity = -position; }
