#version 300 es
// A built-in or constructor that uses an operand several times still evaluates it once.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

uniform highp sampler2D image;
int calls = 0;
float one() { calls++; return 1.0 + zero; }

void main() {
    vec4 texel = textureProj(image, vec3(1.25, 0.25, 2.0) * one());
    float rest = mod(7.0 * one(), 4.0 * one());
    int direction = sign(int(one()) - 3);
    vec4 flattened = vec4(mat2(one()));
    mat3 grown = mat3(mat2(one()));
    bool same = mat2(one()) == mat2(1.0);
    bool ok = calls == 7 && texel.x == 2.0 && rest == 3.0 && direction == -1
        && flattened == vec4(1, 0, 0, 1) && grown == mat3(1.0) && same;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
