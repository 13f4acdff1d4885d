precision mediump float;
uniform float level;
void main() {
    if (level > 0.5) {
        discard;
    gl_FragColor = vec4(level);
}
