precision mediump float;
void main() {
    float level = 0.5
    gl_FragColor = vec4(level);
}
