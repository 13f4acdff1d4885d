#version 300 es
precision highp float;
uniform mat2 m;
uniform int i;
out vec4 color;

void main() {
    vec2 points[2];
    points[i & 1] *= m;
    color.xy = points[0]++;
    color.z += 1.0;
}
