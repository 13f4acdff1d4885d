#version 300 es
// gl_ClipDistance is assigned as a whole, and the fragment stage reads it.
#extension GL_EXT_clip_cull_distance : require
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in float gl_ClipDistance[2];

void main() {
    bool ok = abs(gl_ClipDistance[int(zero)] - 2.0) < 0.001 && abs(gl_ClipDistance[1] - 3.0) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
