// GLSL ES 1.00: a sprite that is placed in pixels.
attribute vec2 position;
attribute vec2 uv;
uniform vec2 screenSize;
varying vec2 spriteUv;

void main() {
    spriteUv = uv;
    gl_Position = vec4(position / screenSize * 2.0 - 1.0, 0.0, 1.0);
}
