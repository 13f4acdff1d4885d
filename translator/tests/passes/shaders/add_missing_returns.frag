#version 300 es
precision highp float;
uniform float x;
out vec4 color;

vec4 sometimes() { if (x > 0.0) return vec4(x); }

vec4 always() { if (x > 0.0) return vec4(x); else return vec4(1.0); }

void main() { color = sometimes() + always(); }
