#version 300 es
// An operand that needs temporaries still runs only when &&, || or ?: reaches it.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int calls = 0;
bool touch(out float x) { calls++; x = 1.0; return true; }

void main() {
    vec4 v = vec4(0.0);
    bool no = zero > 1.0;
    bool a = no && touch(v.x);
    bool b = !no || touch(v.y);
    bool c = no ? touch(v.z) : touch(v.w);
    if (no) calls = 100; else if (!no || touch(v.x)) calls += 10; else if (touch(v.y)) calls = 200;
    bool ok = !a && b && c && calls == 11 && v == vec4(0, 0, 0, 1);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
