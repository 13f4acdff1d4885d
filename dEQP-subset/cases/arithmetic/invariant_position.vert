#version 300 es
in vec4 position;
invariant gl_Position;
invariant out float level;

void main() {
    gl_Position = vec4(position.xy, 0.5, 1.0);
    level = position.w * 2.0;
}
