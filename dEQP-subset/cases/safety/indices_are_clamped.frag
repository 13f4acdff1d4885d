#version 300 es
// A dynamic index stays inside its array, vector or matrix, in reads, writes and out arguments.
// spec: webgl2
// mesa: OpenGL ES leaves these accesses undefined
precision highp float;
precision highp int;
uniform float zero;
out vec4 color;

layout(std140) uniform Block { float list[2]; float beyond; };
void set(out float x) { x = 8.0; }

void main() {
    int high = 1000 + int(zero), low = -high;
    float a[3] = float[](1.0, 2.0, 3.0);
    vec3 v = vec3(4, 5, 6);
    mat2 m = mat2(1, 2, 3, 4);
    bool reads = a[high] == 3.0 && a[low] == 1.0 && v[uint(low)] == 6.0 && m[high][low] == 3.0 && list[high] == 4.0;
    a[high] = 7.0;
    set(v[low]);
    m[low][high]++;
    bool ok = reads && a[2] == 7.0 && v.x == 8.0 && m[0][1] == 3.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
