#version 300 es
// Division by a constant agrees with division by a variable, at the edges of every quotient.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

#define AGREES(a, d) (a / d == a / (d + none) && a % d == a % (d + none))

void main() {
    uint none = uint(zero);
    bool ok = (0x10004u + none) % 3u == 2u && 4294967294u % (3u + none) == 2u && (4294967295u + none) / 7u == 613566756u;
    for (uint i = 0u; i < 64u; i++) {
        uvec4 a = uvec4(i, ~i, 0x80000000u - 32u + i, i * 2654435761u) + none;
        ok = ok && AGREES(a, 1u) && AGREES(a, 3u) && AGREES(a, 7u) && AGREES(a, 16u) && AGREES(a, 641u);
        ok = ok && AGREES(a, 0x7fffffffu) && AGREES(a, 0x80000001u) && AGREES(a, 0xffffffffu);
        ok = ok && AGREES(a.w, 10u) && AGREES(a.w, uvec2(6)) && AGREES(a, uvec4(2, 3, 5, 9));
    }
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
