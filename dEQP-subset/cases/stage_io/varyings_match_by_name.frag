#version 100
// Varyings match by name in any order, and either stage may have some that the other lacks.
precision highp float;
precision highp int;
uniform float zero;

varying float never_written;
varying vec2 second;
varying float first;
varying float declared_only;

void main() {
    bool ok = abs(first - 1.0) < 0.01 && distance(second, vec2(2.0, 3.0)) < 0.01 && (declared_only > 0.0 || zero == 0.0);
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
