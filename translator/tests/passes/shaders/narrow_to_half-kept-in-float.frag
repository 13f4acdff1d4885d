// translate: mediump=half
precision mediump float;
uniform vec2 size;
void main() {
    vec2 at = gl_FragCoord.xy / size;
    float sum = 0.0;
    for (float i = 0.0; i < 3000.0; i++) sum += at.x * at.y;
    gl_FragColor = vec4(at, 0.001 / max(sum, 1e-6), 1.0);
}
