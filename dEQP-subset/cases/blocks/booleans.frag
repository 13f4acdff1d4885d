#version 300 es
// A boolean takes four bytes, and any bits but zero are true.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Block { bvec2 pair; bool yes; float after; bvec3 list[2]; };

void main() {
    bool ok = pair == bvec2(false, true) && yes == true && int(yes) == 1 && after == 3.0 && !pair[int(zero)]
        && all(list[1 + int(zero)]) && vec2(pair) == vec2(0, 1);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
