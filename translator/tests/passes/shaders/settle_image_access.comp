#version 310 es
layout(local_size_x = 1) in;
layout(rgba8) readonly uniform highp image2D source;
layout(rgba8) writeonly uniform highp image2D destination;

ivec2 corner(readonly writeonly highp image2D image) {
    return imageSize(image) - 1;
}

void main() {
    imageStore(destination, corner(destination), imageLoad(source, corner(source)));
}
