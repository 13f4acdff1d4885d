// Declaring an output invariant is not a use of it.
precision highp float;
invariant gl_FragColor;
invariant gl_FragData;

void main() {
    gl_FragColor = vec4(0, 1, 0, 1);
}
