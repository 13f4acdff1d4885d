#version 320 es
// An offset counts from the pixel's centre, upwards, at either flip.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in vec2 clip;

void main() {
    vec2 moved = interpolateAtOffset(clip, vec2(0.25, -0.375) + zero);
    bool ok = distance((moved - clip) * 2.0, vec2(0.25, -0.375)) < 0.07;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
