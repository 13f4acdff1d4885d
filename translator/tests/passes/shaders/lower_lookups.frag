#version 300 es
precision highp float;
uniform sampler2D map;
uniform highp sampler2DArray layers;
in vec4 p;
out vec4 color;

void main() {
    color = texture(map, p.xy);
    color += textureProjLodOffset(map, p, 2.0, ivec2(1, -1));
    color += texture(layers, p.xyz, 0.5);
}
