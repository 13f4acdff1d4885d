#version 300 es
precision highp float;
out vec4 color;
float g;

float bump() { return g += 1.0; }

void main() {
    float untouched = 2.0;
    color.x = untouched * bump();
    color.y = max(g, bump());
    color[int(g)] = bump();
    g *= bump();
}
