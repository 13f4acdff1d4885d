precision mediump float;
uniform vec3 tint;
void main() {
    gl_FragColor = tint;
}
