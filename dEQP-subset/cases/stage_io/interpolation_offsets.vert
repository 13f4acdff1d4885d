#version 320 es
in vec4 position;
out vec2 clip;

void main() {
    gl_Position = position;
    clip = position.xy;
}
