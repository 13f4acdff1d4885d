#version 100
// WebGL 1 lets a global's initializer read uniforms and earlier globals.
// spec: webgl1
// mesa: OpenGL ES requires constant initializers
precision highp float;
precision highp int;
uniform float zero;

float first = zero + 2.0;
float second = first * 3.0;
vec2 both = vec2(first, second);

void main() {
    first = 0.0;
    bool ok = second == 6.0 && both == vec2(2.0, 6.0);
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
