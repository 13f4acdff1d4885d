#version 300 es
// A call that discards may stand in any part of a loop's header, or in a declaration.
// discards: column 0
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int kept(int value) { if (gl_FragCoord.x < 1.0) discard; return value; }

void main() {
    int sum = int(zero);
    for (int i = kept(1); i != kept(4); i += kept(1)) sum += i;
    for (sum += kept(10); sum < 18;) sum++;
    int last = kept(sum);
    bool ok = last == 18;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
