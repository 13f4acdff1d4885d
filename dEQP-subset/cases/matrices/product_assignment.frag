#version 300 es
// a *= b finishes a * b before it stores, for vectors, non-square matrices and a itself.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    mat2 m = mat2(1, 2, 3, 4) + zero, squared = m;
    mat2x3 tall = mat2x3(1, 0, 1, 0, 1, 1);
    vec4 v = vec4(1, 10, 0, 0);
    squared *= squared;
    tall *= m;
    v.yx *= m;
    bool ok = squared == mat2(7, 10, 15, 22) && tall == mat2x3(1, 2, 3, 3, 4, 7) && v == vec4(34, 12, 0, 0);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
