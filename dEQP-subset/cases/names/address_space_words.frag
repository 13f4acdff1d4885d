#version 300 es
// Metal's qualifiers and entry-point names are free for functions, types, members and uniforms.
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

struct kernel { float vertex; int fragment; };
uniform float device;
float constant(kernel thread) { return thread.vertex + float(thread.fragment) + device; }
float fragment_main(float threadgroup) { return threadgroup * 2.0; }

void main() {
    kernel metal = kernel(1.0 + zero, 2);
    bool ok = fragment_main(constant(metal)) == 6.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
