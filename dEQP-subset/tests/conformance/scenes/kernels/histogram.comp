// Counts luminances in shared bins, and adds those to the whole picture's.
layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) readonly uniform highp image2D picture;
layout(std430, binding = 0) buffer Histogram { uint bins[32]; } histogram;

shared uint bins[32];

void main() {
    uint own = gl_LocalInvocationIndex;
    bool keeps_a_bin = own < uint(bins.length());
    if (keeps_a_bin) bins[own] = 0u;
    barrier();

    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(picture)))) {
        uvec3 color = uvec3(round(imageLoad(picture, at).rgb * 255.0));
        atomicAdd(bins[(77u * color.r + 150u * color.g + 29u * color.b) >> 11], 1u);
    }
    barrier();

    if (keeps_a_bin && bins[own] != 0u) atomicAdd(histogram.bins[own], bins[own]);
}
