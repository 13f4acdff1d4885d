#version 300 es
#extension GL_EXT_clip_cull_distance : require
in vec4 position;
out float gl_ClipDistance[2];

float[2] planes() { return float[2](2.0, 3.0); }

void main() {
    gl_Position = position;
    gl_ClipDistance = planes();
}
