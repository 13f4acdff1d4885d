#version 300 es
// A constructor takes the components that it needs from its last argument.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    vec4 v = vec4(1.5, 2.0, 3.0, 4.0) + zero;
    bool ok = vec3(v) == vec3(1.5, 2, 3) && float(v.yzw) == 2.0 && vec3(9.0, v) == vec3(9, 1.5, 2)
        && int(v) == 1 && bool(v - 1.5) == false && ivec2(v + v) == ivec2(3, 4) && float(mat2(v)) == 1.5;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
