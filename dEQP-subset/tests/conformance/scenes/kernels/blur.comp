// A 5 by 5 blur from a shared tile with a border. Stores beyond the picture must do nothing.
layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8, binding = 0) readonly uniform highp image2D source;
layout(rgba32f, binding = 1) writeonly uniform highp image2D blurred;

const int RADIUS = 2, SIDE = int(gl_WorkGroupSize.x) + 2 * RADIUS;
uniform float weights[RADIUS + 1];
shared vec3 tile[SIDE * SIDE];

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) - RADIUS;
    for (int i = int(gl_LocalInvocationIndex); i < tile.length(); i += 64) {
        ivec2 at = clamp(corner + ivec2(i % SIDE, i / SIDE), ivec2(0), imageSize(source) - 1);
        tile[i] = imageLoad(source, at).rgb;
    }
    barrier();

    vec3 sum = vec3(0);
    ivec2 center = ivec2(gl_LocalInvocationID.xy) + RADIUS;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            sum += weights[abs(x)] * weights[abs(y)] * tile[(center.y + y) * SIDE + center.x + x];
        }
    }
    imageStore(blurred, ivec2(gl_GlobalInvocationID.xy), vec4(sum, 1));
}
