#version 320 es
// The side effects of an index on the way to a sampler happen once.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Layer { highp sampler2D color; float gain; };
uniform Layer layers[2];
float shade(Layer layer) { return texelFetch(layer.color, ivec2(2, 0), 0).x + layer.gain; }

void main() {
    int i = int(zero);
    float first = shade(layers[i++]);
    float second = texelFetch(layers[i++].color, ivec2(3, 0), 0).x;
    bool ok = i == 2 && first == 2.0 && second == 3.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
