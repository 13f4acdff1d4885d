#version 300 es
// Fragments that will be discarded still serve their neighbours' derivatives.
// discards: column 0
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;

void main() {
    float slope = dFdx(gl_FragCoord.x * 3.0);
    float level = textureProj(image, vec3(gl_FragCoord.xy, 2.0)).w;
    if (gl_FragCoord.x < 1.0) discard;
    bool ok = slope == 3.0 && level == 1.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
