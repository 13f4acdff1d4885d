#version 300 es
precision highp float;
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 motion[2];

void main() {
    color = vec4(1.0);
    motion[1] = vec2(0.5);
    gl_FragDepth = 0.25;
}
