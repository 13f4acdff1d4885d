#version 100
attribute vec4 position;
varying float first;
varying vec4 never_read;
varying vec2 second;
varying float declared_only;

void main() {
    gl_Position = position;
    never_read = vec4(1.0);
    first = never_read.x;
    second = vec2(2.0, 3.0);
}
