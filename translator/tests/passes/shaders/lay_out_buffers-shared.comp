#version 310 es
layout(local_size_x = 8) in;
shared struct Frame { mat2 basis; bool valid; } frames[8];
shared float plain;

void main() {
    frames[1].basis = mat2(plain);
    frames[1].basis *= 2.0;
    frames[0] = frames[1];
    frames[0].basis[1].x += 1.0;
}
