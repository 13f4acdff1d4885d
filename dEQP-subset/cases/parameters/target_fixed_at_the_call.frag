#version 300 es
// An out argument is written to the element that it named before the function ran.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int index;
void advance(out float x) { index++; x = 7.0; }
void step_on(inout float x, int next) { x += float(next); }

void main() {
    float a[3] = float[](0.0, 0.0, 0.0);
    index = int(zero);
    advance(a[index]);
    step_on(a[index++], 2);
    bool ok = a == float[](7.0, 2.0, 0.0) && index == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
