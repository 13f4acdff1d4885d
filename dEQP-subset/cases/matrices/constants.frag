#version 300 es
// Constant matrices keep their values at program scope, in arrays and in structs.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct Space { bool on; mat2x3 to[2]; float gain; };
const mat2 TURN = mat2(1, 2, 3, 4);
const Space SPACE = Space(true, mat2x3[](mat2x3(1.0), mat2x3(1, 2, 3, 4, 5, 6)), 7.0);
mat3 unwritten = mat3(2.0);
float sum(Space s) { return s.to[1][1].z + s.gain + float(s.on); }

void main() {
    int i = int(zero);
    mat2 turns[2] = mat2[](mat2(5.0), TURN);
    const mat2 LOCAL = TURN;
    bool ok = TURN * vec2(1, zero) == vec2(1, 2) && TURN[i + 1][i] == 3.0 && turns[i + 1] == LOCAL;
    ok = ok && SPACE.to[i + 1][i].y == 2.0 && sum(SPACE) == 14.0 && unwritten[i].x == 2.0;
    ok = ok && (i == 0 ? TURN : turns[i])[1].y == 4.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
