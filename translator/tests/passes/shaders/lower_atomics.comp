#version 310 es
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Totals { ivec2 range; uint lock; };
layout(binding = 0, offset = 4) uniform atomic_uint groups;
shared int sum;

void main() {
    atomicAdd(sum, 1);
    atomicMax(range.y, sum);
    atomicCompSwap(lock, 0u, atomicCounterIncrement(groups));
}
