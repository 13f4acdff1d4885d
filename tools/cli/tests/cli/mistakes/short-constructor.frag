precision mediump float;
varying vec2 uv;
void main() {
    gl_FragColor = vec4(uv, 1.0);
}
