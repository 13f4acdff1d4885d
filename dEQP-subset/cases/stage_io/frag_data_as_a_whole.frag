// gl_FragData has gl_MaxDrawBuffers elements, also without EXT_draw_buffers enabled.
precision highp float;
uniform float zero;
void paint(out vec4 targets[gl_MaxDrawBuffers]) {
    for (int i = 0; i < gl_MaxDrawBuffers; i++) targets[i] = i == 0 ? vec4(zero, 1, 0, 1) : vec4(1, 0, 0, 1);
}
void main() { paint(gl_FragData); }
