#version 310 es
// Block arrays, storage blocks, plain uniforms and textures each get a slot of their own.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Many { float skipped, value; } many[3];
layout(std140) uniform Other { vec4 skipped; float value; } other;
layout(std430, binding = 0) readonly buffer Stored { float values[8]; } stored[2];
uniform highp sampler2D flat_image;
uniform highp isampler3D volume;

void main() {
    bool ok = many[0].value + many[2].value == 2.0 && other.value == 4.0 + zero && stored[1].values[7] == 7.0
        && texelFetch(flat_image, ivec2(1), 1) == vec4(1, 1, 0, 1) && texelFetch(volume, ivec3(1, 2, 3), 0).z == 3;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
