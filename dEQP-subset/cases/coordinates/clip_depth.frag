#version 300 es
// Clip depth runs from -w to w, and the vertex shader reads back what it wrote.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in float written;

void main() {
    bool ok = abs(gl_FragCoord.z - 0.125) < 0.001 && abs(gl_FragCoord.w - 0.5) < 0.001 && abs(written + 1.5) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
