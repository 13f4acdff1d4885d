#version 300 es
// Parameters are copies until the function returns, even of one variable or of a global.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

float shared_value;
float both(inout float a, inout float b) { a += 1.0; return b; }
float peek(inout float a) { a += 1.0; return shared_value; }
float deep(out float a) { a = 50.0; float own = 0.0; return peek(own); }
float kept(float a) { shared_value = 9.0; return a; }
void swap(vec2 from, out vec2 to) { to.x = from.y; to.y = from.x; }

void main() {
    float x = 1.0 + zero;
    vec2 v = vec2(x, 2.0);
    swap(v, v);
    shared_value = 3.0 + zero;
    bool ok = both(x, x) == 1.0 && v == vec2(2, 1) && peek(shared_value) == 3.0
        && deep(shared_value) == 4.0 && kept(shared_value) == 50.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
