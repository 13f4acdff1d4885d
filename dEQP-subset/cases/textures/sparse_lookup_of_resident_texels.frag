#version 310 es
// A sparse lookup stores its texel, and reports that it is resident.
// mesa: Mesa has no sparse textures
#extension GL_EXT_sparse_texture2 : require
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;

void main() {
    vec4 texel;
    int code = sparseTextureLodEXT(image, vec2(0.75 + zero, 0.25), 1.0, texel.wzyx);
    bool ok = sparseTexelsResidentEXT(code) && texel == vec4(1, 0, 0, 1);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
