#version 320 es
// translate: msl-version=2.1
precision highp float;
uniform highp samplerBuffer table;
out vec4 color;

void main() {
    color = vec4(textureSize(table));
}
