#version 310 es
// Each image of an array of arrays reaches a function alone, by rows or whole.
// mesa: Mesa takes no unnamed parameter, and reads other values back from the second row
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(r32i, binding = 0) uniform highp iimage2D grid[2][3];
ivec2 own() { return ivec2(gl_FragCoord.xy); }
void put(writeonly highp iimage2D to, int value) { imageStore(to, own(), ivec4(value)); }
int get(readonly highp iimage2D from) { return imageLoad(from, own()).x; }
int digits(readonly highp iimage2D row[3]) { return get(row[0]) * 100 + get(row[1]) * 10 + get(row[2]); }
int last(readonly highp iimage2D[3], readonly highp iimage2D[3], readonly highp iimage2D all[2][3]) { return get(all[1][2]); }

void main() {
    put(grid[0][0], 1 + int(zero)); put(grid[0][1], 2); put(grid[0][2], 3);
    put(grid[1][0], 4); put(grid[1][1], 5); put(grid[1][2], 6);
    grid[1];
    grid[0][1];
    bool ok = digits(grid[0]) == 123 && digits(grid[1]) == 456 && last(grid[0], grid[1], grid) == 6;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
