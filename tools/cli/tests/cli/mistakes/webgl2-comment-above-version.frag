// Copyright the authors.
#version 300 es
precision mediump float;
out vec4 color;
void main() {}
