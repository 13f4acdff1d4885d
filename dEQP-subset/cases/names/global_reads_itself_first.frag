#version 300 es
// A global whose first assignment reads it starts at zero.
// mesa: OpenGL ES leaves these values undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float total, other;
int filled[2], beside;
void fill() { filled[0] = 1; filled[1] = 2 + beside; }

void main() {
    total = total + 1.0;
    float before = other;
    other = 2.0;
    fill();
    bool ok = total == 1.0 && before == 0.0 && other == 2.0 && filled[1 + int(zero)] == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
