#version 300 es
in vec4 position;
uniform float zero, other_zero;
invariant flat out float first;
invariant flat out float second;

void main() {
    gl_Position = position;
    // Both are 2^24, which only the first difference lets an optimizer know.
    float big = uintBitsToFloat(0x4b800000u + uint(zero));
    float same = uintBitsToFloat(0x4b800000u + uint(other_zero));
    float small = position.w * 0.25;
    first = (big + small) - big;
    second = (big + small) - same;
}
