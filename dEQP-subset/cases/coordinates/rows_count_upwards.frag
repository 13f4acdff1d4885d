#version 300 es
// gl_FragCoord.y and dFdy follow clip space upwards at either flip.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in vec2 clip;

void main() {
    vec2 right = dFdx(clip), up = dFdy(clip), width = fwidth(clip);
    float row_step = dFdy(gl_FragCoord.y);
    bool ok = distance(clip * 2.0 + 2.0, gl_FragCoord.xy) < 0.01 && distance(right, vec2(0.5, 0)) < 0.01
        && distance(up, vec2(0, 0.5)) < 0.01 && distance(width, vec2(0.5)) < 0.01 && row_step == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
