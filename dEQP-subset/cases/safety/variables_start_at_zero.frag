#version 300 es
// Locals, globals, outputs and out parameters are zero until they are written.
// spec: webgl2
// mesa: OpenGL ES leaves these values undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct S { vec2 v; int list[2]; bool flag; };
mat2 global;
void forget(out vec2 x) { if (zero > 1.0) x = vec2(1.0); }

void main() {
    S s;
    vec3 v = vec3(5.0);
    forget(v.xy);
    int stale = 0;
    for (int i = 0; i < 2; i++) { int fresh; stale += fresh; fresh = 9; }
    switch (int(zero)) { case 1: int skipped = 4; case 0: stale += skipped; }
    bool ok = s == S(vec2(0.0), int[](0, 0), false) && global == mat2(0.0) && color == vec4(0.0)
        && v == vec3(0, 0, 5) && stale == 0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
