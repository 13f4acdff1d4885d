#version 320 es
// An atomic operation on an image returns the old texel. It needs MSL 3.1.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(r32ui, binding = 0) coherent uniform highp uimage2D counts;

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy);
    uint first = imageAtomicAdd(counts, own, 6u + uint(zero));
    bool ok = first == 0u && imageAtomicXor(counts, own, 3u) == 6u && imageAtomicCompSwap(counts, own, 5u, 1u) == 5u;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
