#version 300 es
// Dividing by zero, or the least integer by -1, gives some value and goes on.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int sink;

void main() {
    int none = int(zero), least = -0x7fffffff - 1 + none;
    ivec2 pair = ivec2(7, least) / ivec2(none, none - 1);
    uvec2 parts = uvec2(7u, 8u);
    parts /= uvec2(none, 2);
    sink = 7 / none + int(7u / uint(none));
    bool ok = (pair.y == least || pair.y == 0x7fffffff) && parts.y == 4u && (none - 7) / 2 == -3;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
