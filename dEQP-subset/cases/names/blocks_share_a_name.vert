#version 320 es
in vec4 position;
out B { flat vec4 a; };

void main() {
    gl_Position = position;
    a = vec4(5);
}
