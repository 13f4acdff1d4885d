#version 300 es
in vec4 position;
out vec2 clip;

void main() {
    clip = position.xy;
    gl_Position = vec4(position.xy, -0.5, 1.0);
    if (position.w > 0.0) return;
    gl_Position = vec4(0.0);
}
