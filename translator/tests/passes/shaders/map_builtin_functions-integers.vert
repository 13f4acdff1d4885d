#version 310 es
in ivec2 n;
void main() {
    ivec2 high, low;
    imulExtended(sign(n), bitfieldExtract(n, 4, n.x), high, low);
    gl_Position = vec4(findMSB(high), bitCount(uvec2(low)));
}
