#version 300 es
// Mutable globals, built-in inputs, uniforms and textures reach functions at any depth.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;
float total = 1.0;
int calls;
void leaf() { total += texelFetch(image, ivec2(2, 0), 0).x + zero + floor(fract(gl_FragCoord.x)); }
void branch() { leaf(); calls++; leaf(); }
int remembered() { return calls; }

void main() {
    calls = 0;
    branch();
    branch();
    bool ok = total == 9.0 && remembered() == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
