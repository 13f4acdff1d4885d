#version 310 es
// Atomics work on vector components, and compare-and-swap returns the old value either way.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) buffer Data { ivec4 cells[16]; };

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x), i = 2 + int(zero);
    atomicExchange(cells[own].y, 5);
    atomicExchange(cells[own][i], -1);
    int missed = atomicCompSwap(cells[own].y, 4, 8), hit = atomicCompSwap(cells[own].y, 5, 9);
    bool ok = missed == 5 && hit == 5 && atomicAdd(cells[own].y, 1) == 9 && atomicMax(cells[own][i], 3) == -1
        && cells[own].yz == ivec2(10, 3);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
