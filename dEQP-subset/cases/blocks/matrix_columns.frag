#version 300 es
// std140 puts the columns of every matrix sixteen bytes apart.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Block { mat2 a; mat3x2 b[2]; mat2x3 c; float after; };

void main() {
    int i = 1 + int(zero);
    bool ok = a == mat2(0, 1, 4, 5) && a * vec2(1, 1) == vec2(4, 6) && b[i][i] == vec2(24, 25)
        && b[i][2][i] == 29.0 && c == mat2x3(32, 33, 34, 36, 37, 38) && after == 40.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
