#version 310 es
// A function that is copied for another access of its image keeps every kind of statement.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(r32i, binding = 0) uniform highp iimage2D written;
layout(r32i, binding = 1) readonly uniform highp iimage2D only_read;

int walk(readonly highp iimage2D image, int n) {
    int sum = imageSize(image).x / 100;
    for (int i = 1; i < 4; i += 2) sum += i;
    while (n > 2) { n--; if (n == 3) continue; sum += 10; }
    do sum += 100; while (--n > 0);
    switch (n) { case 1: sum = -1; break; case 0: sum += 1000; default: sum += 10000; }
    if (n < 0) return -1; else return sum;
}

void main() {
    imageStore(written, ivec2(gl_FragCoord.xy), ivec4(1));
    bool ok = walk(written, 5 + int(zero)) == 11224 && walk(only_read, 5 + int(zero)) == 11224;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
