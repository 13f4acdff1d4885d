#version 310 es
// Neither a discarded fragment nor a helper stores to a buffer.
// discards: column 0
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) coherent buffer Data { float untouched; uint count; };
void leave() { if (gl_FragCoord.x < 1.0) discard; }

void main() {
    leave();
    if (gl_FragCoord.x < 1.0 || gl_HelperInvocation) {
        untouched = 1.0;
        atomicAdd(count, 1u);
    }
    memoryBarrier();
    bool ok = untouched == 0.0 && count == floatBitsToUint(1.0) && !gl_HelperInvocation;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
