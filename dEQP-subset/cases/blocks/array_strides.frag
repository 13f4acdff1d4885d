#version 310 es
// std140 puts array elements sixteen bytes apart; std430 only those of three or four components.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Padded { float f[2]; vec2 v[2]; float grid[2][2]; float after; } padded;
layout(std430, binding = 0) readonly buffer Tight { float f[3]; vec2 v[2]; vec3 w[2]; float after; } tight;

void main() {
    int i = 1 + int(zero);
    bool ok = padded.f[i] == 4.0 && padded.v[i] == vec2(12, 13) && padded.grid[i][i] == 28.0 && padded.after == 32.0
        && tight.f[i] == 1.0 && tight.v[i] == vec2(6, 7) && tight.w[i] == vec3(12, 13, 14) && tight.after == 16.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
