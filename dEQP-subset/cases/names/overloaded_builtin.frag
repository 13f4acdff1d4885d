#version 100
// ES 1.00 lets a shader overload a built-in, and no overload is chosen by conversion.
// mesa: Mesa takes this for a redefinition of the ES 3.00 overload
precision highp float;
precision highp int;
uniform float zero;

int abs(int x) { return x < 0 ? 100 - x : x; }
int kind(float x) { return 1; }
int kind(int x) { return 2; }
int kind(bool x) { return 3; }
int kind(vec2 x) { return 4; }

void main() {
    int z = int(zero);
    bool ok = abs(z - 1) == 101 && abs(zero - 1.0) == 1.0
        && kind(zero) == 1 && kind(z) == 2 && kind(z == 0) == 3 && kind(!bool(z) ^^ true) == 3
        && kind(vec3(zero).xy) == 4 && kind(vec3(zero).x) == 1;
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
