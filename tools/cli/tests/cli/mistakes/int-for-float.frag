precision mediump float;
void main() {
    float level = 1;
    gl_FragColor = vec4(level);
}
