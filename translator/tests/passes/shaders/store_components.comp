#version 310 es
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Data { vec4 v; layout(row_major) mat2 m; } data;
shared uvec4 counts;

void main() {
    uint i = gl_LocalInvocationIndex;
    data.v[i] = 1.0;
    data.m[i / 2u] = data.v.xy;
    counts[i] = i;
    if (i == 0u) counts.zw += 2u;
}
