#version 300 es
// inverse, outerProduct and matrixCompMult, which Metal lacks, on matrices that are not symmetric.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

bool near(vec4 a, vec4 b) { return distance(a, b) < 0.001; }

void main() {
    mat4 m = mat4(2, 1, 0, 3, 0, 1, 4, 1, 5, 0, 1, 2, 1, 3, 0, 1) + zero;
    vec4 v = vec4(1, 2, 3, 4);
    mat3x2 outer = outerProduct(v.xy + zero, vec3(1, 10, 100));
    bool ok = near(inverse(m) * (m * v), v) && near(vec4(inverse(mat3(m)) * (mat3(m) * v.xyz), 4), v)
        && near(vec4(inverse(mat2(m))), vec4(0.5, -0.5, 0, 1)) && abs(determinant(mat3(m)) - 22.0) < 0.001
        && outer == mat3x2(1, 2, 10, 20, 100, 200) && matrixCompMult(outer, outer)[1] == vec2(100, 400)
        && transpose(outer)[1] == vec3(2, 20, 200);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
