#version 300 es
// A row-major matrix is stored by rows, also inside arrays and structs.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Holder { mat2x3 m; };
layout(std140, row_major) uniform Block {
    mat4x3 wide;
    Holder holders[2];
    layout(column_major) mat2 columns;
    float after;
};

void main() {
    int i = 1 + int(zero);
    Holder copy = holders[i];
    bool ok = wide[i] == vec3(1, 5, 9) && wide[3][i] == 7.0 && wide * vec4(1, 0, 0, 1) == vec3(3, 11, 19)
        && copy.m == mat2x3(24, 28, 32, 25, 29, 33) && holders[0].m[i].zy == vec2(21, 17)
        && columns[i] == vec2(40, 41) && after == 44.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
