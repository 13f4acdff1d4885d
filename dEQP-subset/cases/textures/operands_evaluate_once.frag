#version 300 es
// Lowering names the sampler and the coordinates several times, and evaluates each once.
precision highp float;
uniform float zero;
out vec4 color;

uniform highp sampler2D map;
uniform highp sampler2DArrayShadow shadow;

int calls = 0;
vec4 counted(vec4 value) { ++calls; return value + zero; }

void main() {
    int level = 0;
    bool ok = textureProj(map, counted(vec4(1.2, 0.6, 9, 2))).xy == vec2(2, 1)
        && texture(shadow, counted(vec4(0.6, 0.1, 1, 0.4))) == 1.0
        && (zero > 1.0 ? textureProj(map, counted(vec4(1))).x : 0.0) == 0.0
        && textureSize(map, ++level) == ivec2(2) && level == 1 && calls == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
