#version 310 es
// The length of an unsized array comes from the 1,024 bytes that are bound.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std430, binding = 0) readonly buffer Points { float header; vec3 points[]; };
layout(std140, binding = 1) readonly buffer Scalars { float scalars[]; };

void main() {
    bool ok = points.length() == 63 && points[points.length() - 1] == vec3(252, 253, 254)
        && scalars.length() == 64 && scalars[63] == 252.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
