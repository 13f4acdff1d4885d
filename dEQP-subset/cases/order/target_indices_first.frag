#version 300 es
// Every index of an assignment's target is fixed before its right side runs.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int counter;
int next() { return counter++; }
struct Row { ivec4 cells[3]; };

void main() {
    counter = int(zero);
    Row rows[2];
    rows[0].cells[1] = ivec4(0);
    rows[next()].cells[next()][next()] = next();
    int i = int(zero), a[2] = int[](5, 5);
    a[i++] = i;
    bool ok = rows[0].cells[1] == ivec4(0, 0, 3, 0) && a == int[](1, 5);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
