#version 310 es
layout(local_size_x = 1) in;
layout(std430, binding = 0) coherent buffer Work { uint done; vec3 sums[]; } work;
layout(r32ui, binding = 0) coherent uniform highp uimage2D marks;

void main() {
    work.sums[gl_WorkGroupID.x].y = 1.0;
    imageStore(marks, ivec2(gl_WorkGroupID), uvec4(1));
    memoryBarrier();
    atomicAdd(work.done, 1u);
}
