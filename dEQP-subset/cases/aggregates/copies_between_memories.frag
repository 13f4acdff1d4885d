#version 310 es
// Arrays of structs copy between blocks of different layouts and locals.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Item { float weights[2]; vec3 v; };
layout(std140) uniform Source { Item padded[2]; };
layout(std430, binding = 0) buffer Destination { Item tight[2]; };

void main() {
    Item local[2] = padded;
    bool same = local == padded && local[1].weights[1] == 16.0 && local[1].v == vec3(20, 21, 22);
    tight = padded;
    bool ok = same && tight == local && tight[1].weights == local[1].weights;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
