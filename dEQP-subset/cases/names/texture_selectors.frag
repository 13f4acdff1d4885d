#version 300 es
// stpq selects as xyzw does, and a swizzle of a swizzle can be read and written.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

void main() {
    vec4 v = vec4(1.0, 2.0, 3.0, 4.0) + zero;
    vec4 w = v;
    w.qpts.rg.yx = v.st;
    w.wzyx.zw[int(zero)] = 9.0;
    bool ok = v.qpts == vec4(4, 3, 2, 1) && v.pq.ggr.z == 3.0 && w == vec4(1, 9, 1, 2);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
