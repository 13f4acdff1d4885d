#version 300 es
// An array of outputs can be read back, and may have more elements than there are attachments.
precision highp float;
precision highp int;
uniform float zero;

layout(location = 0) out vec4 colors[2];
layout(location = 2) out float single;

void main() {
    single = 1.0 + zero;
    colors[1] = vec4(single, 0, 0, single);
    colors[0] = colors[1].yxzw;
}
