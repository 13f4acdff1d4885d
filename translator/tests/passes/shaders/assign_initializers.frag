precision highp float;
uniform float time;

float scale = 2.0;
float phase = 0.5;

void advance() { phase += time * scale; }

void main() {
    advance();
    gl_FragColor = vec4(phase);
}
