#version 300 es
in vec4 position;
flat out vec3 from_vertex;

void main() {
    gl_Position = position;
    from_vertex = vec3(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff);
}
