precision mediump float;
uniform vec4 tintColor;
void main() {
    gl_FragColor = tintColour;
}
