#version 300 es
precision mediump float;
out vec4 color;
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(fragCoord / iResolution.xy, sin(iTime), 1.0);
}
