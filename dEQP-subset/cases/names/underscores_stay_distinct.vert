#version 300 es
in vec4 position;
out float a[2];
out float a_0, a_1, _a, a0;
struct S { float b; };
out S s;
out float s_b;
out mat2 m;
out vec2 m_0;

void main() {
    gl_Position = position;
    a[0] = 1.0; a[1] = 2.0; a_0 = 3.0; a_1 = 4.0; _a = 5.0; a0 = 6.0;
    s.b = 7.0; s_b = 8.0;
    m = mat2(9.0); m_0 = vec2(10.0);
}
