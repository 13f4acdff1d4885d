#version 300 es
// A value that is compared with itself is tested for NaN.
// mesa: its optimizer folds these comparisons
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    float nan = uintBitsToFloat(0x7fc00000u + uint(zero));
    vec2 v = vec2(nan, zero);
    bool ok = nan != nan && !(nan == nan) && !(nan <= nan) && zero == zero && zero >= zero;
    ok = ok && v != v && v.y == v.y && equal(v, v) == bvec2(false, true) && notEqual(v, v) == bvec2(true, false);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
