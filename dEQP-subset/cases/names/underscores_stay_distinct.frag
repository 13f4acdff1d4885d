#version 300 es
// Flattened elements, members and columns do not meet names that look like them.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

in float a[2];
in float a_0, a_1, _a, a0;
struct S { float b; };
in S s;
in float s_b;
in mat2 m;
in vec2 m_0;

void main() {
    float _e = 1.0 + zero, e = 2.0, e_ = 3.0, _0 = 4.0, u_e = 5.0, _ue = 6.0;
    float sum = a[0] + 2.0 * a[1] + 4.0 * a_0 + 8.0 * a_1 + 16.0 * _a + 32.0 * a0;
    bool ok = abs(sum - 321.0) < 0.1 && abs(s.b - s_b + 1.0) < 0.01 && abs(m[0].x - m_0.x + 1.0) < 0.01
        && vec3(_e, e, e_) == vec3(1, 2, 3) && vec3(_0, u_e, _ue) == vec3(4, 5, 6);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
