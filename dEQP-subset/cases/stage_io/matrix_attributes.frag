#version 300 es
// A matrix attribute takes a location for each column, around those that are declared.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

flat in vec4 seen;

void main() {
    bool ok = seen == vec4(4, 5, 7, 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
