#version 300 es
// Invariant outputs keep their values.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in float level;

void main() {
    bool ok = abs(level - 2.0) < 0.001 && abs(gl_FragCoord.z - 0.75) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
