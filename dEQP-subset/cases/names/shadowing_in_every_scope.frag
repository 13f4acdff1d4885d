#version 300 es
// Each initializer reads the outer name: a global, a parameter, a loop variable or a sibling.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int x = 1;
int nest(int y) {
    int x = x + y;
    {
        int y = y * 10, x = x + y;
        for (int x = x; x < 100; x += 100) {
            { int x = x + 1; y = x; }
        }
        return y;
    }
}

void main() {
    int z = int(zero);
    int x[2] = int[2](x + z, nest(2 + z));
    bool ok = x[0] == 1 && x[1] == 24;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
