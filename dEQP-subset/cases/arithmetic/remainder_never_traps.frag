#version 300 es
// A remainder with a zero or negative operand gives some value, and spares other components.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int sink;

void main() {
    int none = int(zero), least = -0x7fffffff - 1 + none;
    ivec4 rest = ivec4(7, -7, least, 7) % ivec4(none, 2, none - 1, 4);
    uvec2 parts = uvec2(7u, 8u) % uvec2(none, 3);
    sink = 7 % (none - 2);
    sink %= none;
    bool ok = rest.w == 3 && parts.y == 2u;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
