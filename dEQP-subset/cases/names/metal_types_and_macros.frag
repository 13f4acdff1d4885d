#version 300 es
// Names of Metal's types, functions and macros hide nothing that the output needs.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct float2 { vec2 NAN; float INFINITY; };
const float M_PI_F = 3.0;
float select(float rsqrt) { return inversesqrt(rsqrt); }

void main() {
    float2 texture2d = float2(vec2(4.0 + zero, 1.0), M_PI_F);
    int as_type = floatBitsToInt(texture2d.NAN.y), array[2] = int[2](1, 2);
    vec2 float4 = mix(texture2d.NAN, vec2(0.0), bvec2(false, true));
    bool ok = abs(select(float4.x) - 0.5) < 0.001 && as_type == 0x3f800000
        && texture2d.INFINITY == 3.0 && array[1] == 2;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
