#version 300 es
// An index that a loop seems to bound is still clamped when the body moves it.
// spec: webgl2
// mesa: OpenGL ES leaves these accesses undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void leap(inout int i) { i += 100 + int(zero); }

void main() {
    float a[3] = float[](1.0, 2.0, 3.0), sum = 0.0;
    for (int i = 0; i < 3; i++) { leap(i); sum += a[i]; }
    for (int i = 0; i <= 3; i++) sum += a[i];
    for (int i = 2; i > -2; i--) sum += a[i];
    bool ok = sum == 19.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
