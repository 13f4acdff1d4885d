#version 300 es
// break leaves the switch and continue the turn; fall-through and a middle default stay.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

bool tick(inout int x) { return ++x < 6; }

void main() {
    ivec2 state = ivec2(zero);
    do {
        switch (state.x) {
            case 0: state.y += 1;
            default: state.y += 10; break;
            case 2: continue;
            case 3: state.y += 100;
            case 4: state.y += 1000;
        }
        state.y += 10000;
    } while (tick(state.x));
    bool ok = state == ivec2(6, 52131);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
