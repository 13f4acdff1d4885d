#version 300 es
// A name declared under a label means the outer variable until that declaration.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

int run(int selector) {
    int x = 1, seen = 0;
    switch (selector) {
        case 0:
            seen = x;
            int x = x + 10;
            const int LIMIT = 3;
            struct Local { int v; };
        case 1:
            if (selector == 1) x = 20;
            Local local = Local(x + LIMIT);
            seen += local.v;
    }
    return seen * 10 + x;
}

void main() {
    bool ok = run(int(zero)) == 151 && run(1 + int(zero)) == 231;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
