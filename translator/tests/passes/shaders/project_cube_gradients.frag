#version 300 es
precision highp float;
uniform samplerCube sky;
in vec3 p, dx, dy;
out vec4 color;

void main() {
    color = textureGrad(sky, textureGrad(sky, p, dx, dy).xyz, dx, dy);
}
