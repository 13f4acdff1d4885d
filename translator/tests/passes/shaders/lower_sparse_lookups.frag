#version 310 es
#extension GL_EXT_sparse_texture2 : require
precision highp float;
uniform sampler2D map;
in vec2 uv;
out vec4 color;

void main() {
    vec4 texel;
    color = sparseTexelsResidentEXT(sparseTextureClampEXT(map, uv, 2.0, texel)) ? texel : vec4(1.0);
}
