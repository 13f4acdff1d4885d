#version 320 es
in vec4 position;
layout(location = 0) out B { flat vec4 a; layout(location = 5) flat mat2 b; flat vec4 c; };
layout(location = 1) flat out vec4 d;

void main() {
    gl_Position = position;
    a = vec4(1), b = mat2(2), c = vec4(3), d = vec4(4);
}
