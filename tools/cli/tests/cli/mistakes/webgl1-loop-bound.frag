precision mediump float;
uniform int count;
void main() {
    for (int i = 0; i < count; i++) gl_FragColor += 0.1;
}
