#version 300 es
// A gradient along the major axis moves the point across the face, which decides the level.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp samplerCube image;

void main() {
    vec3 towards = vec3(1.0 + zero, 0.9, 0.0);
    bool ok = textureGrad(image, towards, vec3(1.1, 0, 0), vec3(0)).w == 1.0
        && textureGrad(image, towards.zxy, vec3(0), vec3(0, 2.2, 0)).w == 2.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
