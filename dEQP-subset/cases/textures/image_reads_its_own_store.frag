#version 310 es
// A load sees the same invocation's store, also through a function.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(r32i, binding = 0) coherent uniform highp iimage2D counts;
ivec2 own() { return ivec2(gl_FragCoord.xy); }
void raise(int by) { imageStore(counts, own(), imageLoad(counts, own()) + by); }

void main() {
    raise(2 + int(zero));
    raise(3);
    memoryBarrier();
    bool ok = imageLoad(counts, own()) == ivec4(5, 0, 0, 1) && imageSize(counts) == ivec2(4);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
