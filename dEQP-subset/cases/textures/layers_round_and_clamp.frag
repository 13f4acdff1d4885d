#version 300 es
// A layer is rounded to the nearest, halves upwards, and clamped.
// mesa: llvmpipe rounds a layer's halves to even
precision highp float;
uniform float zero;
out vec4 color;

uniform highp sampler2DArray layers;

float layer(float z) { return textureLod(layers, vec3(0.1, 0.1, z + zero), 0.0).z; }

void main() {
    bool ok = layer(0.49) == 0.0 && layer(0.5) == 1.0 && layer(1.5) == 2.0 && layer(2.5) == 3.0
        && layer(-0.7) == 0.0 && layer(-1e20) == 0.0 && layer(1e20) == 3.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
