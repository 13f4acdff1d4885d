#version 320 es
// The left side of a comma may hold samplers, and its indices still run, in order.
precision highp float;
uniform float zero;
struct Layer { sampler2D maps[2]; float gain; };
uniform Layer layers[2];
out vec4 color;
int trail = 0;
int step_to(int digit) { trail = trail * 10 + digit; return 1; }
void main() {
    int n = (layers[1], layers, layers[step_to(1)].maps[step_to(2)], 3 + int(zero));
    color = n == 3 && trail == 12 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
