#version 310 es
// A store to part of a vector gives its value, and leaves the rest.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) buffer Data { vec4 v[16]; };

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x), i = own;
    float base = float(own * 4);
    vec2 stored = (v[i++].wx = vec2(-1, -2));
    v[own][2 + int(zero)] += 0.5;
    bool ok = i == own + 1 && stored == vec2(-1, -2) && v[own] == vec4(-2, base + 1.0, base + 2.5, -1);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
