#version 300 es
in mat3x2 wide;
layout(location = 1) in vec4 position;
layout(location = 2) in mat2x4 tall;
in uvec3 counts;
flat out vec4 seen;

void main() {
    gl_Position = position;
    seen = vec4(wide[counts.z], tall[1].w, counts.z);
}
