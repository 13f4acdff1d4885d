// Multiplies matrices of any size through shared tiles.
#define TILE 8
layout(local_size_x = TILE, local_size_y = TILE) in;
layout(std430, binding = 0) readonly buffer Left { float cells[]; } left;
layout(std430, binding = 1) readonly buffer Right { float cells[]; } right;
layout(std430, binding = 2) writeonly buffer Product { float cells[]; } product;

// The rows, the inner size and the columns.
uniform ivec3 size;

shared float left_tile[TILE][TILE], right_tile[TILE][TILE];

void main() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    int column = int(gl_GlobalInvocationID.x), row = int(gl_GlobalInvocationID.y);
    float sum = 0.0;
    for (int start = 0; start < size.y; start += TILE) {
        ivec2 inner = start + own;
        left_tile[own.y][own.x] = row < size.x && inner.x < size.y ? left.cells[row * size.y + inner.x] : 0.0;
        right_tile[own.y][own.x] = column < size.z && inner.y < size.y ? right.cells[inner.y * size.z + column] : 0.0;
        groupMemoryBarrier();
        barrier();
        for (int k = 0; k < TILE; ++k) sum = left_tile[own.y][k] * right_tile[k][own.x] + sum;
        barrier();
    }
    if (row < size.x && column < size.z) product.cells[row * size.z + column] = sum;
}
