#version 300 es
precision highp float;
in vec2 v;
out vec4 color;

void main() {
    color = vec4(v.x != v.x, v == v, equal(v, v));
}
