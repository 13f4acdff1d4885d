#version 300 es
// gl_FragDepth is an ordinary variable when there is no depth attachment.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    gl_FragDepth = 0.25 + zero;
    gl_FragDepth *= 2.0;
    bool ok = gl_FragDepth == 0.5;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
