#version 310 es
// Images reach functions from arrays, beside arguments with effects, each with its own access.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(r32i, binding = 0) uniform highp iimage2D counts[2];
layout(r32i, binding = 2) readonly uniform highp iimage2D fixed_counts;
ivec2 own() { return ivec2(gl_FragCoord.xy); }
int load(int scale, readonly highp iimage2D from) { return scale * imageLoad(from, own()).x; }
void store(writeonly highp iimage2D pair[2], int value, inout int calls) { imageStore(pair[1], own(), ivec4(value + calls++)); }

void main() {
    int calls = int(zero);
    store(counts, ++calls, calls);
    bool ok = load(calls++, counts[1]) == 4 && load(1, counts[0]) == load(1, fixed_counts) && calls == 3;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
