#version 310 es
// An out argument reaches a block of an array whose first block shares a binding with another.
// mesa: the harness gives each of Mesa's blocks a binding of its own
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) buffer Words { uint words[16]; };
layout(std430, binding = 0) buffer Floats { float values[16]; } many[2];
void set(out float x) { x = -1.0; }

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x);
    set(many[1].values[own]);
    bool ok = many[1].values[own] == -1.0 && words[own] == floatBitsToUint(float(own) + zero);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
