#version 300 es
out float below;
flat out int instance;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    below = float(gl_VertexID - 3 < 0 && max(gl_VertexID, -1) >= 0);
    instance = (gl_InstanceID - 2) / 2;
}
