precision mediump float;
varying vec3 light;
void main() {
    gl_FragColor = vec4(pow(light, 2.2), 1.0);
}
