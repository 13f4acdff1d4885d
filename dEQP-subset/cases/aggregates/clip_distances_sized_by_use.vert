#version 300 es
#extension GL_EXT_clip_cull_distance : require
in vec4 position;

void main() {
    gl_Position = position;
    gl_ClipDistance[0] = 4.0;
    gl_ClipDistance[1] = gl_ClipDistance[0] + 1.0;
    if (false) gl_ClipDistance[3] = 0.0;
}
