#version 300 es
// A function that runs off its end returns zero, of any type.
// spec: webgl2
// mesa: OpenGL ES leaves these values undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct S { mat2 m; int list[2]; };
S record() { if (zero > 1.0) return S(mat2(1.0), int[](1, 1)); }
int choose(int x) { switch (x) { case 1: return 1; default: break; } }
float search() { for (int i = 0; i < 2; i++) { if (zero > 1.0) return 1.0; } }

void main() {
    bool ok = record() == S(mat2(0.0), int[](0, 0)) && choose(int(zero)) == 0 && search() == 0.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
