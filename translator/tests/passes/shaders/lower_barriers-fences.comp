#version 310 es
// translate: msl-version=3.2
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Data { uint values[8]; } data;
shared uint first;

void main() {
    first = data.values[0];
    memoryBarrierShared();
    barrier();
    data.values[gl_LocalInvocationIndex] = first;
    memoryBarrierBuffer();
    if (first == 0u) memoryBarrier();
}
