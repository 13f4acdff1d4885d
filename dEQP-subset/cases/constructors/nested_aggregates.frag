#version 310 es
// Every level of a struct or array constructor keeps its own elements.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct One { float only[1]; };
struct Outer { One ones[2]; ivec2 pair; bool flag; };

void main() {
    float x = 1.0 + zero;
    Outer outer = Outer(One[](One(float[](x)), One(float[](2.0))), ivec2(3), x > 0.0);
    vec2 grid[2][1] = vec2[][](vec2[](vec2(x)), vec2[](vec2(4.0, 5.0)));
    One copies[1] = One[](outer.ones[1]);
    bool ok = outer.ones[0].only[0] == 1.0 && copies[0].only[0] == 2.0 && outer.pair.y == 3 && outer.flag
        && grid[0][0].y == 1.0 && grid[1][0].y == 5.0 && float[](x, 6.0)[int(x)] == 6.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
