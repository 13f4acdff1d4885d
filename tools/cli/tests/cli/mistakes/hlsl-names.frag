#version 300 es
precision mediump float;
out vec4 color;
in vec2 uv;
void main() {
    float3 tint = lerp(vec3(0.0), vec3(1.0), frac(uv.x));
    color = vec4(tint, 1.0);
}
