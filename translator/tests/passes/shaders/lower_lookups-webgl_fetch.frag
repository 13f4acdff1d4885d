#version 300 es
// translate: spec=webgl2 draw-state=fixed
precision highp float;
uniform sampler2D map;
out vec4 color;

void main() {
    color = texelFetch(map, textureSize(map, 1) / 2, 1);
}
