#version 300 es
// Derivatives follow GL's window, whichever way up the target is.
precision highp float;
uniform float zero;
out vec4 color;

void main() {
    const vec2 folded = dFdx(vec2(3.0));
    float ramp = 2.0 * gl_FragCoord.x - 3.0 * gl_FragCoord.y + zero;
    vec3 slopes = vec3(dFdx(ramp), dFdy(ramp), fwidth(ramp));
    bool ok = slopes == vec3(2.0, -3.0, 5.0) && dFdy(gl_FragCoord.xy) == vec2(0.0, 1.0);
    color = ok && folded == vec2(0.0) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
