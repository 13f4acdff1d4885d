#version 300 es
precision highp float;
struct Range { float low, high; };
layout(std140) uniform Material {
    vec3 tint;
    bool glows;
    float weights[2];
    mat2 spin;
    layout(row_major) mat4 view;
    Range range;
};
uniform bool enabled;
out vec4 color;

void main() {
    Range copy = range;
    color = view * vec4(spin * tint.xy, weights[1], copy.high);
    if (enabled && glows) color.x = view[1].z;
}
