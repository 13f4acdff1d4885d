#version 300 es
precision highp float;
precision highp int;
uniform int a, b;
uniform uint u;
out ivec4 result;

void main() {
    result = ivec4(a * b - a, a / b + a / 3, a % 7, a << b);
    result.x++;
    result.y = int(u % 7u >> 2);
}
