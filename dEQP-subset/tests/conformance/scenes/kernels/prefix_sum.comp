// An exclusive scan of each group's 128 values: up a tree of sums, then down again.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Values { uint values[]; };
layout(std430, binding = 1) writeonly buffer Totals { uint totals[]; };

const uint COUNT = 2u * gl_WorkGroupSize.x;
shared uint tree[COUNT];

void synchronize() {
    memoryBarrierShared();
    barrier();
}

void main() {
    uint own = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * COUNT;
    for (uint i = own; i < COUNT; i += gl_WorkGroupSize.x) tree[i] = values[first + i];

    for (uint stride = 1u; stride < COUNT; stride <<= 1) {
        synchronize();
        uint right = (own + 1u) * 2u * stride - 1u;
        if (right < COUNT) tree[right] += tree[right - stride];
    }
    if (own == 0u) {
        totals[gl_WorkGroupID.x] = tree[COUNT - 1u];
        tree[COUNT - 1u] = 0u;
    }
    for (uint stride = COUNT / 2u; stride > 0u; stride >>= 1) {
        synchronize();
        uint right = (own + 1u) * 2u * stride - 1u;
        if (right >= COUNT) continue;
        uint left = tree[right - stride];
        tree[right - stride] = tree[right];
        tree[right] += left;
    }
    synchronize();
    for (uint i = own; i < COUNT; i += gl_WorkGroupSize.x) values[first + i] = tree[i];
}
