// EXT_shader_texture_lod gives a fragment shader explicit levels and gradients.
// mesa: llvmpipe lacks EXT_shader_texture_lod
#extension GL_EXT_shader_texture_lod : require
precision highp float;
uniform float zero;

uniform highp sampler2D map;
uniform highp samplerCube cube;

void main() {
    vec3 direction = vec3(0.5, 0.1, -1.0 + zero);
    bool ok = texture2DLodEXT(map, vec2(0.6, 0.1), 1.0) == vec4(1, 0, 0, 1)
        && texture2DProjLodEXT(map, vec3(1.2, 0.6, 2), zero) == vec4(2, 1, 0, 0)
        && texture2DGradEXT(map, vec2(0.1), vec2(0.5, 0), vec2(0)).w == 1.0
        && texture2DProjGradEXT(map, vec4(4), vec2(0), vec2(0, 1)).w == 2.0
        && textureCubeLodEXT(cube, direction, 2.0).zw == vec2(5, 2)
        && textureCubeGradEXT(cube, direction, vec3(1, 0, 0) + 8.0 * direction, vec3(0)).w == 1.0;
    gl_FragColor = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
