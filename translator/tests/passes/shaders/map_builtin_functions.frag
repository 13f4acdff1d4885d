#version 300 es
precision highp float;
in vec3 v;
in float s;
out vec4 color;
void main() {
    vec3 wrapped = clamp(mod(v, 2.0), 0.0, s);
    float angle = atan(v.y, v.x) + length(s) + dFdy(s);
    color = vec4(mix(wrapped, v, lessThan(v, wrapped)), mix(angle, s, 1.5));
}
