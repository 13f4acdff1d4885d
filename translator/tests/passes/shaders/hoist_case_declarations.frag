#version 300 es
precision highp float;
uniform int mode;
out vec4 color;

void main() {
    switch (mode) {
    case 0:
        float level = 0.5;
    default:
        level += 0.25;
    case 2:
        float last = level;
        color = vec4(last);
    }
}
