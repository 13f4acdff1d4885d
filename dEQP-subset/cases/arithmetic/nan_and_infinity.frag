#version 300 es
// isnan and isinf see values that arise at run time.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    float nan = uintBitsToFloat(0x7fc00000u + uint(zero)), infinity = 1.0 / zero;
    bool ok = isnan(nan) && !isinf(nan) && isinf(infinity) && !isnan(infinity)
        && isinf(vec3(-infinity, 3e38, zero)) == bvec3(true, false, false);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
