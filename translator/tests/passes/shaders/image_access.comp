#version 310 es
layout(local_size_x = 1) in;
layout(rgba8) readonly uniform highp image2D source;
layout(rgba8) writeonly uniform highp image2D destination;

vec4 corner(readonly highp image2D image) {
    return imageLoad(image, imageSize(image) - 1);
}

void main() {
    imageStore(destination, ivec2(0), corner(source));
}
