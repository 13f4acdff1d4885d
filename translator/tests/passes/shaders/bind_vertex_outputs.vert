#version 300 es
#extension GL_EXT_clip_cull_distance : require
in vec4 position;
out mat2 basis;
out float gl_ClipDistance[2];

float[2] distances() { return float[](position.x, position.y); }

void main() {
    basis = mat2(position.w);
    gl_Position = position;
    gl_PointSize = position.z;
    gl_ClipDistance = distances();
}
