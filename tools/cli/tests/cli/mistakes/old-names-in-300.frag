#version 300 es
precision mediump float;
uniform sampler2D sheet;
varying vec2 uv;
void main() {
    gl_FragColor = texture2D(sheet, uv);
}
