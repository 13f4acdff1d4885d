// OES_texture_3D brings sampler3D to ES 1.00.
#extension GL_OES_texture_3D : require
precision highp float;
uniform float zero;

uniform highp sampler3D volume;

void main() {
    bool ok = texture3D(volume, vec3(0.1, 0.3, 0.8 + zero)) == vec4(0, 1, 3, 0)
        && texture3DProj(volume, vec4(1.2, 0.2, 0.6, 2)) == vec4(2, 0, 1, 0)
        && texture3D(volume, vec3(gl_FragCoord.xy / 4.0, 0), 1.0).w == 1.0;
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
