#version 300 es
// Code behind a constant condition or a jump does not run, and what is left keeps its scopes.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int calls;
bool tick() { calls++; return true; }
int pick(bool first) {
    if (first) return 1; else if (calls < 0) return 2;
    return 3;
}

void main() {
    int x = 1 + int(zero), seen = 0;
    calls = 0;
    if (true) int x = 5;
    for (int x = int(tick()), y = 0; false;) tick();
    while (false) tick();
    bool ok = (true || tick()) && !(false && tick()) && (true && tick()) && (false || tick());
    ok = ok && (true ? x : calls++) == 1 && (false ? calls++ : x) == 1;
    switch (x) {
        case 0: break; int late, later;
        case 1: late = 2; later = 3; seen = late * later; break; seen = 0;
        default: seen = -1;
    }
    ok = ok && calls == 3 && x == 1 && seen == 6 && pick(x == 1) == 1 && pick(x == 0) == 3;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
