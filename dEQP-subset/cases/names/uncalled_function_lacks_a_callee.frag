// A function that main never reaches may call one that has no body.
// mesa: it compiles this, but does not link it
precision highp float;
uniform float zero;
float hook(float x);
float unused(float x) { return hook(x); }
void main() { gl_FragColor = vec4(zero, 1, 0, 1); }
