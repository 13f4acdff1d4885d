// Sorts 128 entries by key in shared memory.
layout(local_size_x = 64) in;

struct Entry {
    uint key;
    int payload;
};

const uint COUNT = 128u;
layout(std430, binding = 0) buffer Entries { Entry entries[COUNT]; };
shared Entry sorted[COUNT];

void order(inout Entry low, inout Entry high, bool ascending) {
    if (low != high && low.key > high.key == ascending) {
        Entry held = low;
        low = high;
        high = held;
    }
}

void main() {
    uint own = gl_LocalInvocationIndex;
    if (own == 0u) sorted = entries;
    barrier();
    for (uint run = 2u; run <= COUNT; run *= 2u) {
        for (uint stride = run / 2u; stride > 0u; stride /= 2u) {
            uint low = 2u * own - own % stride;
            order(sorted[low], sorted[low + stride], (low & run) == 0u);
            barrier();
        }
    }
    entries[own] = sorted[own];
    entries[own + 64u] = sorted[own + 64u];
}
