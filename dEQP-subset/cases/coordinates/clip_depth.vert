#version 300 es
in vec4 position;
out float written;

void main() {
    gl_Position = vec4(position.xy * 2.0, -1.5, 2.0);
    written = gl_Position.z;
}
