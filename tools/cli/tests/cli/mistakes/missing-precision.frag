uniform vec4 tint;
varying vec2 uv;
void main() {
    float level = uv.x;
    gl_FragColor = tint * level;
}
