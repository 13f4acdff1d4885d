#version 300 es
// A flat varying has the value of the triangle's last vertex.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

flat in int id;

void main() {
    bool ok = id == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
