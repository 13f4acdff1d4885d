#version 300 es
// Samplers in uniform structs pass to functions alone or with the struct around them.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Layer { float gain; highp sampler2D color; };
struct Material { Layer layers[2]; highp sampler3D volume; };
uniform Material material;
float lookup(highp sampler2D image, int x) { return texelFetch(image, ivec2(x, 0), 0).x; }
float shade(Layer layer, int x) { return lookup(layer.color, x) + layer.gain; }
float blend(Material m) {
    return shade(m.layers[0], 1) + 10.0 * shade(m.layers[1], 2) + 100.0 * texelFetch(m.volume, ivec3(0, 0, 3), 0).z;
}

void main() {
    bool ok = blend(material) == 321.0 && lookup(material.layers[1].color, 3) == 3.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
