// GLSL ES 1.00: a tinted sprite. Define CUTOUT to drop its faint pixels.
precision mediump float;
uniform sampler2D sheet;
uniform vec4 tint;
varying vec2 spriteUv;

void main() {
    vec4 texel = texture2D(sheet, spriteUv) * tint;
#ifdef CUTOUT
    if (texel.a < 0.5) discard;
#endif
    gl_FragColor = texel;
}
