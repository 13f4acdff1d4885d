#version 300 es
// A textured surface under one directional light.
precision mediump float;

uniform sampler2D albedo;
uniform vec3 toLight;
uniform float shininess;

in vec3 surfaceNormal;
in vec3 toEye;
in vec2 surfaceUv;

out vec4 color;

float highlight(vec3 normal, vec3 view) {
    vec3 halfway = normalize(toLight + view);
    return pow(max(dot(normal, halfway), 0.0), shininess);
}

void main() {
    vec3 normal = normalize(surfaceNormal);
    vec4 base = texture(albedo, surfaceUv);
    float diffuse = max(dot(normal, toLight), 0.1);
    color = vec4(base.rgb * diffuse + highlight(normal, normalize(toEye)), base.a);
}
