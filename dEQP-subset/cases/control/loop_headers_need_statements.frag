#version 300 es
// A condition or step with a write-back runs on every turn, after continue too.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

bool below(inout float x, float limit) { x += 1.0; return x < limit; }

void main() {
    vec4 turns = vec4(zero);
    ivec3 bodies = ivec3(0);
    while (below(turns.x, 4.0)) { if (turns.x == 2.0) continue; bodies.x++; }
    for (; below(turns.y, 4.0); below(turns.z, 0.0)) { if (turns.y == 1.0) continue; bodies.y++; }
    do { if (turns.w == 0.0) continue; bodies.z++; } while (below(turns.w, 3.0));
    bool ok = turns == vec4(4, 4, 3, 3) && bodies == ivec3(2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
