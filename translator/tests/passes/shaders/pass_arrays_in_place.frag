#version 300 es
precision highp float;
uniform mat4 bones[64];
flat in int at;
out vec4 color;
mat4 spare[64];

vec4 column(mat4 all[64], int i) { return all[i][0]; }
vec4 clearing(mat4 all[64]) { spare[0] = mat4(0.0); return all[0][0]; }

void main() {
    spare[at] = bones[0];
    color = column(bones, at) + column(spare, 1);
    color += clearing(spare);
}
