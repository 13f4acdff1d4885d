#version 300 es
// Loops that cannot be shown to end keep their meaning under the guard that preserves them.
// spec: webgl2
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    int n = 27 + int(zero), steps = 0;
    while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; steps++; }
    for (;;) { if (++n == 5) break; }
    do { if (n++ < 7) continue; break; } while (true);
    bool ok = steps == 111 && n == 8;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
