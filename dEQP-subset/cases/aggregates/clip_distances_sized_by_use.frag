#version 300 es
// Without a declaration, constant indices size gl_ClipDistance, even in code that never runs.
#extension GL_EXT_clip_cull_distance : require
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    bool ok = abs(gl_ClipDistance[1] - 5.0) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
