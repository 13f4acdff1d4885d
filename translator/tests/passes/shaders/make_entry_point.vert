#version 300 es
// translate: render-target=screen
in vec4 position;

void main() {
    gl_Position = position;
    if (position.w == 0.0) return;
    gl_Position /= position.w;
}
