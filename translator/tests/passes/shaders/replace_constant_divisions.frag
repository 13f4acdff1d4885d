#version 300 es
precision highp int;
uniform uint u;
out uvec2 color;

void main() {
    color = uvec2(u / 8u, u % 3u);
}
