#version 300 es
// Places a mesh in the world, for lit.frag.

layout(std140) uniform Camera {
    mat4 viewProjection;
    vec3 eye;
};
uniform mat4 model;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

out vec3 surfaceNormal;
out vec3 toEye;
out vec2 surfaceUv;

void main() {
    vec4 world = model * vec4(position, 1.0);
    surfaceNormal = mat3(model) * normal;
    toEye = eye - world.xyz;
    surfaceUv = uv;
    gl_Position = viewProjection * world;
}
