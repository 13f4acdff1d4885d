#version 310 es
// Columns and components of a row-major matrix are written to their own rows.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, row_major, binding = 0) buffer Data { mat3x2 m[16]; };
void negate(inout vec2 column) { column = -column; }

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x), i = 1 + int(zero);
    float base = float(own * 8);
    m[own][0] = vec2(0.5, 0.25);
    m[own][i][i] += 0.5;
    negate(m[own][2]);
    m[own][0].yx *= vec2(2, 4);
    bool ok = m[own] == mat3x2(2.0, 0.5, base + 1.0, base + 5.5, -base - 2.0, -base - 6.0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
