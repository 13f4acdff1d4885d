//! Shadow lookups select GL's level on the targets that lack some way to ask for it.

use bevel::{Gpu, MslVersion, Platform, Stage};
use bevel_deqp::metal::Settings;
use metal_sim::run::{self, Job, float_words};

use super::{GPUS, draw, execute, for_gpu, fragment, levels, measure_shadow_level, row, translate};

/// Runs lookups whose own derivatives select level 1, and checks the level that each does select.
fn assert_levels(cases: &[(&str, &str, f32)], settings: &Settings, gpu: run::Gpu) {
    let work = |&(ty, lookup, _): &(&str, &str, f32)| {
        let source = fragment(&format!(
            "uniform highp {ty} map;
            uniform float two;
            void main() {{
                vec2 uv = gl_FragCoord.xy / 16.0;
                vec3 direction = vec3(1, 2.0 * uv);
                vec2 texel = vec2(1, 0) / 32.0;
                float level = 0.0;
                {}
                color = vec4(level);
            }}",
            measure_shadow_level(lookup)
        ));
        let uniforms = [("two".into(), float_words(&[2.0]))].into();
        let job =
            Job { uniforms, textures: [("map".into(), levels(ty))].into(), gpu, ..draw(2, 2) };
        (translate(&source, Stage::Fragment, settings), job)
    };
    let outputs = execute(&cases.iter().map(work).collect::<Vec<_>>(), settings);
    for (output, (ty, lookup, expected)) in outputs.iter().zip(cases) {
        let found = row(output, 0)[0][0];
        assert!(
            (found - expected).abs() < 1e-3,
            "{ty}: {lookup} gives {found} for {settings:?} on {gpu:?}"
        );
    }
}

const FLAT: &str = "sampler2DShadow";
const ARRAY: &str = "sampler2DArrayShadow";
const CUBE: &str = "samplerCubeShadow";

#[test]
fn constant_zeros_work_where_only_level_zero_can_be_asked_for() {
    let cases = [
        (FLAT, "textureLod(map, vec3(uv, reference), 1.0 - 1.0)", 0.0),
        (FLAT, "texture(map, vec3(uv, reference), 0.0)", 1.0),
        (FLAT, "textureProjGrad(map, vec4(uv, reference, 1), vec2(0), vec2(-0.0))", 0.0),
        (ARRAY, "textureGradOffset(map, vec4(uv, 1, reference), vec2(0), vec2(0), ivec2(1))", 0.0),
        (CUBE, "textureGrad(map, vec4(direction, reference), vec3(0), vec3(0))", 0.0),
    ];
    let settings = Settings { msl_version: MslVersion::V2_0, ..for_gpu(Gpu::Other) };
    assert_levels(&cases, &settings, run::Gpu::Other);
}

const CORE: [(&str, &str, f32); 7] = [
    (FLAT, "textureLod(map, vec3(uv, reference), two + 0.25)", 2.25),
    (FLAT, "texture(map, vec3(uv, reference), two)", 3.0),
    (FLAT, "textureProjGrad(map, 4.0 * vec4(uv, reference, 1), texel, 8.0 * texel.yx)", 3.0),
    (FLAT, "textureGrad(map, vec3(uv, reference), vec2(two - 2.0), vec2(0))", 0.0),
    (ARRAY, "textureLod(map, vec4(uv, 1, reference), two + 0.75)", 2.75),
    (ARRAY, "textureGrad(map, vec4(uv, 1, reference), two * texel.xx, texel)", 1.5),
    (CUBE, "textureLod(map, vec4(direction, reference), two)", 2.0),
];

#[test]
fn levels_biases_and_gradients_are_kept() {
    for (gpu, hardware) in GPUS {
        assert_levels(&CORE, &for_gpu(gpu), hardware);
    }
    let oldest_ios =
        Settings { msl_version: MslVersion::V2_0, platform: Platform::Ios, ..Settings::default() };
    assert_levels(&CORE, &oldest_ios, run::Gpu::Apple);
}

#[test]
fn a_clamp_combines_with_a_bias_or_gradients() {
    let cases = [
        (FLAT, "textureClampEXT(map, vec3(uv, reference), two)", 2.0),
        (FLAT, "textureClampEXT(map, vec3(uv, reference), two, 0.5)", 2.0),
        (FLAT, "textureClampEXT(map, vec3(uv, reference), two, 2.5)", 3.5),
        (CUBE, "textureClampEXT(map, vec4(direction, reference), two, 2.5)", 3.5),
        (ARRAY, "textureGradClampEXT(map, vec4(uv, 1, reference), vec2(0), vec2(0), two)", 2.0),
        (ARRAY, "textureGradClampEXT(map, vec4(uv, 1, reference), 16.0 * texel, texel, two)", 4.0),
    ];
    assert_levels(&cases, &Settings::default(), run::Gpu::Apple);
}
