#version 310 es
// One type is loaded and stored in each layout, majority and kind of memory within one shader.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Item { mat2 m; bvec2 on; vec3 v; };
layout(std140) uniform Columns { Item a[2]; mat2 ma[2]; };
layout(std140, row_major) uniform Rows { Item b[2]; mat2 mb[2]; };
layout(std430, binding = 0) readonly buffer Fixed { Item c[2]; mat2 mc[2]; layout(row_major) mat2 mr[2]; };
layout(std430, binding = 1) buffer Open { layout(row_major) mat2 turned[16][1]; mat2 plain[16][1]; };
layout(std430, binding = 2) volatile buffer Live { Item d[16]; };

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x), i = 1 + int(zero);
    Item from_a = a[i], from_b = b[i], from_c = c[i];
    mat2 by_columns[2] = ma, by_rows[2] = mb, dense[2] = mc, dense_rows[2] = mr;
    bool ok = from_a == Item(mat2(16, 17, 20, 21), bvec2(true), vec3(28, 29, 30))
        && from_b == Item(mat2(16, 20, 17, 21), bvec2(true), vec3(28, 29, 30))
        && from_c == Item(mat2(12, 13, 14, 15), bvec2(true), vec3(20, 21, 22))
        && by_columns[i] == mat2(40, 41, 44, 45) && by_rows[i] == mat2(40, 44, 41, 45)
        && dense[i] == mat2(28, 29, 30, 31) && dense_rows[i] == mat2(36, 38, 37, 39);
    mat2 value[1] = mat2[](mat2(1, 2, 3, 4));
    turned[own] = value;
    plain[own] = value;
    ok = ok && turned[own][0][0][i] == 2.0 && plain[own][0][0][i] == 2.0 && turned[own] == plain[own];
    from_b.on.x = false;
    d[own] = from_b;
    d[own].v.zx = vec2(-1, -2);
    d[own].m[i][0] = -3.0;
    ok = ok && d[own] == Item(mat2(16, 20, -3, 21), bvec2(false, true), vec3(-2, 29, -1)) && d[own].on[i];
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
