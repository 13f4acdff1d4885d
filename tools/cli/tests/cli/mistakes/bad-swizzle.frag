precision mediump float;
varying vec2 uv;
void main() {
    gl_FragColor = vec4(uv.xyz, 1.0);
}
