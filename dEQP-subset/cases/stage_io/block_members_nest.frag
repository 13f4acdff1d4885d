#version 320 es
// The members of a block of varyings may be arrays of structs, and arrays of arrays.
precision highp float;
uniform float zero;
struct Lamp { vec3 toward; float reach[2]; };
in Lighting { Lamp lamps[2]; float grid[2][2]; } lit;
layout(location = 16) in Placed { Lamp near[2]; float after; };
out vec4 color;
void main() {
    int one = int(zero) + 1;
    vec4 named = vec4(lit.lamps[one].reach[1], lit.lamps[0].reach[one], lit.lamps[1].toward.y, lit.grid[one][0]);
    vec3 placed = vec3(near[0].reach[1], near[one].reach[0], after);
    bool ok = distance(named, vec4(5, 2, 3, 8)) < 0.001 && distance(placed, vec3(5, 1, 10)) < 0.001;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
