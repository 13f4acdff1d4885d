#version 300 es
precision mediump float;
out vec4 color;
#define SATURATE(x) clamp(x, 0, 1)
in float level;
void main() {
    color = vec4(SATURATE(level));
}
