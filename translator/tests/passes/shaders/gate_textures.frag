#version 320 es
// translate: msl-version=2.0
precision highp float;
uniform highp samplerBuffer table;
out vec4 color;

void main() {
    color = vec4(textureSize(table));
}
