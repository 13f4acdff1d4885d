#version 300 es
// The depth remap, the flip and the output copies happen also when main returns early.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in vec2 clip;

void main() {
    bool ok = distance(clip * 2.0 + 2.0, gl_FragCoord.xy) < 0.01 && abs(gl_FragCoord.z - 0.25) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
    for (int i = 0; i < 2; i++) if (zero == 0.0) return;
    color = vec4(1, 0, 0, 1);
}
