#version 310 es
// A step or a store gives its value in a condition, an initializer, a selector and after a comma.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) buffer Data { bvec2 flags[16]; };
int bump(inout float x) { return int(x++); }
int give(int n) { return n++; }

void main() {
    int own = int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x), n = int(zero), turns = 0;
    vec2 v = vec2(zero);
    for (; n++ < 2; turns++, bump(v.x));
    int first = n++, last = (n++, n++);
    switch (bump(v.x)) { case 2: turns += 10; }
    if ((flags[own].y = n++ == 6)) turns += 100;
    while ((flags[own] = bvec2(n-- > 6, false)).x) turns += 1000;
    bool ok = turns == 1112 && first == 3 && last == 5 && n == 5 && v.x == 3.0 && give(n) == 5 && !any(flags[own]);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
