#version 300 es
// Constant expressions may call built-ins, which C++ constant expressions may not.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

const vec3 AXIS = normalize(vec3(0.0, 3.0, 4.0));
const mat2 TURN = transpose(mat2(1.0, 2.0, 3.0, 4.0)) * 2.0;
const int COUNT = max(2, int(sqrt(10.0)));
struct Light { vec3 direction; float cutoff[COUNT]; };
const Light SUN = Light(AXIS, float[](cos(0.0), exp2(3.0), TURN[0][1]));
float scale = length(AXIS) * 2.0;

void main() {
    int last = COUNT - 1 + int(zero);
    bool ok = SUN.cutoff[last] == 6.0 && abs(SUN.direction[last] - 0.8) < 0.001 && abs(scale - 2.0) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
