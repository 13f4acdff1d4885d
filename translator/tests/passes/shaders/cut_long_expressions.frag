#version 300 es
#define EIGHT(x) x x x x x x x x
precision highp float;
uniform float x;
out float color;

void main() {
    color = x EIGHT(EIGHT(+ x)) + 1.0;
}
