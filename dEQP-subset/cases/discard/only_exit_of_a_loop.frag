#version 300 es
// A loop that only discard leaves does end, also inside a function that returns a value.
// discards: column 0
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float survive(float x) {
    while (x < 1.0) {
        if (zero == 0.0) discard;
    }
    return x;
}

void main() {
    float x = survive(gl_FragCoord.x);
    while (x < 1.0) {}
    bool ok = x > 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
