precision mediump float;
varying vec2 uv;
void main() {
    gl_FragColor = vec4(fwidth(uv), 0.0, 1.0);
}
