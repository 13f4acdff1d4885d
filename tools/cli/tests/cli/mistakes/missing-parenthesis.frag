precision mediump float;
void main() {
    gl_FragColor = vec4(vec3(0.5, 1.0);
}
