precision mediump float;
uniform vec3 normal;
void main() {
    gl_FragColor = vec4(normalise(normal), 1.0);
}
