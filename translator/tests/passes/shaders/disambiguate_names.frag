#version 300 es
precision highp float;
uniform float x;
out vec4 color;

struct kernel { float new; };

float twice(float x, float) { return x * 2.0; }

void main() {
    float x = x + 1.0;
    kernel kernel = kernel(twice(x, 0.0));
    {
        struct kernel { vec2 new; } x = kernel(vec2(x));
        color = x.new.stst;
    }
    color *= kernel.new;
}
