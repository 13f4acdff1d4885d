#version 300 es
// A local of main does not hide a global that is declared after it.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float total;
float later();

void main() {
    float gain = 2.0 + zero, unrelated = 1.0;
    total = zero;
    total = total + gain;
    bool ok = later() == 3.0 && total == 2.0 && unrelated == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}

layout(std140) uniform Late { float skipped[1], gain; };
float later() { return gain - 1.0; }
