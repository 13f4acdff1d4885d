#version 320 es
// translate: msl-version=3.1
layout(local_size_x = 1) in;
layout(r32ui) uniform highp uimage2D owners;

void main() {
    imageAtomicCompSwap(owners, ivec2(0), 0u, gl_WorkGroupID.x);
}
