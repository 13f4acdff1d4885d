#version 300 es
precision highp float;
out vec4 color;

void main() {
    color = gl_FrontFacing ? gl_FragCoord : vec4(gl_PointCoord, gl_DepthRange.diff, 1.0);
}
