#version 300 es
precision highp float;
in vec2 uv;
uniform float gain;
out vec4 color;
float energy;
float onlyInMain;

float pure(float x) { return x * x; }
void gather() { energy += pure(uv.x) * gain; }
void twice() { gather(); gather(); }

void main() {
    onlyInMain = gain;
    twice();
    color = vec4(energy * onlyInMain);
}
