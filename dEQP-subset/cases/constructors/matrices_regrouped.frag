#version 300 es
// Matrices and vectors convert to each other in column order.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    vec4 v = vec4(1, 2, 3, 4) + zero;
    mat2 m = mat2(v);
    mat3x2 wide = mat3x2(v.xyz, v.w, v.xy);
    bool ok = m[1] == vec2(3, 4) && vec4(m) == v && vec3(m) == v.xyz && ivec4(9, m) == ivec4(9, 1, 2, 3)
        && mat2(v.xyz, 5.0)[1] == vec2(3, 5) && wide[1] == vec2(3, 4) && wide[2] == vec2(1, 2)
        && mat2x3(1.0, v, v)[1] == vec3(3, 4, 1);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
