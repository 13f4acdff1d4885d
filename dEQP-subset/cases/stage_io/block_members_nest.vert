#version 320 es
in vec4 position;
struct Lamp { vec3 toward; float reach[2]; };
out Lighting { Lamp lamps[2]; float grid[2][2]; } lit;
layout(location = 16) out Placed { Lamp near[2]; float after; };
void main() {
    lit.lamps[0] = Lamp(vec3(0), float[](1.0, 2.0));
    lit.lamps[1] = Lamp(vec3(3), float[](4.0, 5.0));
    lit.grid = float[][](float[](6.0, 7.0), float[](8.0, 9.0));
    near = Lamp[](lit.lamps[1], lit.lamps[0]);
    after = 10.0;
    gl_Position = position;
}
