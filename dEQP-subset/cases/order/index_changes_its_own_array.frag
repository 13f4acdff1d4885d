#version 300 es
// A selection reads its variable after its indices have run, and they run from left to right.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Row { ivec2 cells; };
ivec2 v;
int turn;
int spoil() { v += 10; return 1; }
int next() { return turn++; }

void main() {
    v = ivec2(zero, 1);
    turn = int(zero);
    Row rows[2] = Row[](Row(ivec2(1, 2)), Row(ivec2(3, 4)));
    int first = v[spoil()], second = v.yx[spoil()], third = rows[next()].cells[next()];
    bool ok = first == 11 && second == 20 && third == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
