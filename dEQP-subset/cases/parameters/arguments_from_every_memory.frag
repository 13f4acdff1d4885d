#version 310 es
// Uniforms, constants and buffer members pass to the same functions as locals.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct S { vec3 v; float f; };
layout(std140) uniform Constants { S from_block; float list[2]; };
layout(std430, binding = 0) buffer Data { S from_buffer; S scratch[16]; };
uniform S plain;
const S FIXED = S(vec3(0.0), 9.0);
float last(S s) { return s.f; }
float sum(float values[2]) { values[0] += values[1]; return values[0]; }
void grow(inout S s, out float copy) { s.f += 0.5; copy = s.v.y; }

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x);
    float before = scratch[own].f;
    grow(scratch[own], scratch[own].v.x);
    bool ok = last(from_block) == 3.0 && last(from_buffer) == 3.0 && last(plain) == 0.0 && last(FIXED) == 9.0
        && sum(list) == 12.0 && scratch[own].f == before + 0.5 && before == float(own * 4 + 7);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
