#version 300 es
// Brings a scene of any brightness into the range of the display.
#extension GL_GOOGLE_include_directive : require
precision highp float;
#include "../lib/color.glsl"

uniform sampler2D scene;
uniform float exposure;
in vec2 uv;
out vec4 color;

void main() {
    vec3 light = texture(scene, uv).rgb * exposure;
    color = vec4(toDisplay(light / (1.0 + luminance(light))), 1.0);
}
