#version 100
// gl_FragData[0] is the first attachment, and can be written in parts.
precision highp float;
precision highp int;
uniform float zero;

void main() {
    gl_FragData[0] = vec4(1.0 + zero);
    gl_FragData[0].rb -= gl_FragData[0].ga;
}
