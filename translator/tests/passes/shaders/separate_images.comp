#version 310 es
layout(local_size_x = 1) in;
layout(r32f, binding = 0) uniform highp image2D pair[2];

void copy(highp image2D images[2]) {
    imageStore(images[1], ivec2(0), imageLoad(images[0], ivec2(0)));
}

void main() {
    copy(pair);
}
