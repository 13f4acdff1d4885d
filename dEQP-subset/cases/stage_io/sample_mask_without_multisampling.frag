#version 320 es
// With one sample, the mask that a shader writes is ignored.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    gl_SampleMask[0] = int(zero);
    bool ok = gl_SampleID == 0 && gl_SamplePosition == vec2(0.5);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
