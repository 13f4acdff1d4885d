#version 300 es
in vec2 a, b;
void main() {
    mat2 m = outerProduct(a, b);
    gl_Position = vec4(inverse(matrixCompMult(m, m)) * a, b);
}
