#version 300 es
// A discarded fragment does not run on through a long loop, however the turns are multiplied.
// discards: column 0
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float march(float x) {
    float t = fwidth(zero);
    for (int i = 0; i < 200; i++) {
        for (int j = 0; j < 200; j++) {
            t += 1.0;
            if (x < 1.0) discard;
            if (x > 1.0) return t;
        }
    }
    return t;
}

void main() {
    float t = 0.0;
    for (int i = 0; i < 2000000000; i++) {
        t += march(gl_FragCoord.x);
        if (gl_FragCoord.x > 1.0) break;
    }
    bool ok = t == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
