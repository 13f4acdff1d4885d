#version 300 es
// A fetch outside a texture's size, layers or levels gives zero.
// spec: webgl2
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;
uniform highp isampler2DArray layers;

void main() {
    int far = 4 + int(zero);
    bool ok = texelFetch(image, ivec2(far, 1), 0).xyz == vec3(0.0) && texelFetch(image, ivec2(1, -far), 0).xyz == vec3(0.0)
        && texelFetch(image, ivec2(2, 1), 1).xyz == vec3(0.0) && texelFetch(image, ivec2(0), far).xyz == vec3(0.0)
        && texelFetch(layers, ivec3(1, 1, far), 0).xyz == ivec3(0)
        && texelFetchOffset(image, ivec2(-1, far), 0, ivec2(2, -1)).xy == vec2(1, 3);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
