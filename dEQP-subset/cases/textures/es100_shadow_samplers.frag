// EXT_shadow_samplers brings sampler2DShadow to ES 1.00. Projection divides the reference too.
// mesa: llvmpipe lacks EXT_shadow_samplers
#extension GL_EXT_shadow_samplers : require
precision highp float;
uniform float zero;

uniform highp sampler2DShadow shadow;

void main() {
    bool ok = shadow2DEXT(shadow, vec3(0.6, 0.1, 0.4 + zero)) == 1.0
        && shadow2DEXT(shadow, vec3(0.6, 0.1, 0.6)) == 0.0
        && shadow2DProjEXT(shadow, vec4(1.2, 0.2, 0.8, 2)) == 1.0;
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
