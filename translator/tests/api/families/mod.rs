//! GPU families: what each refuses, and that its limits promise no more than it has.

mod at_the_limits;

use bevel::{
    Diagnostics, Gpu, GpuFamily, Limits, MslVersion, Platform, Stage, TranslateOptions, Translation,
};
use pretty_assertions::assert_eq;

use crate::{assert_compiles, assert_says, es};

/// Compiles with the default limits, so that only the translation can refuse.
fn translate(stage: Stage, text: &str, family: GpuFamily) -> Result<Translation, Diagnostics> {
    let setup = es("320").limit("MAX_TEXTURE_IMAGE_UNITS", 32).limit("MAX_TESS_GEN_LEVEL", 16);
    let shader = setup.shader(stage, text);
    shader.translate(&TranslateOptions::new().msl_version(MslVersion::V3_2).gpu_family(family))
}

#[test]
fn a_family_refuses_what_its_gpus_lack() {
    let image = "layout(local_size_x = 1) in; layout(r32ui) uniform highp uimage2D i; @";
    #[rustfmt::skip]
    let cases = [
        (Stage::Fragment, "in vec4 v[20]; out vec4 c; @ c = v[1];", "apple3", "80 components of varyings"),
        (Stage::Fragment, "uniform sampler2D s[17]; out vec4 c; @ c = texture(s[1], c.xy);", "apple3 apple4 apple5", "17 samplers"),
        (Stage::Fragment, "uniform lowp samplerCubeArray s; out vec4 c; @ c = texture(s, c);", "apple3", "arrays of cube textures"),
        (Stage::Fragment, "out int c; @ c = gl_PrimitiveID;", "apple3 apple4 apple5 apple6", "`gl_PrimitiveID`"),
        (Stage::Fragment, "#extension GL_EXT_shader_framebuffer_fetch : require\ninout vec4 c; @ c *= c;", "mac2", "framebuffer fetch"),
        (Stage::Fragment, "#extension GL_ARB_sparse_texture2 : require\nuniform sampler2D s; out vec4 c; @ sparseTextureARB(s, c.xy, c);", "apple3 apple4 apple5 mac2", "sparse textures"),
        (Stage::Compute, "layout(local_size_x = 513) in;", "apple3", "513 threads"),
        (Stage::Compute, "layout(local_size_x = 1) in; shared uint s[4097]; @ s[1] = 1u;", "apple3", "16388 bytes"),
        (Stage::TessControl, "layout(vertices = 32) out; out vec3 v[][33]; @ v[gl_InvocationID][1].x = 1.0;", "apple3", "16896 bytes of threadgroup memory"),
        (Stage::Compute, &format!("{image} imageStore(i, ivec2(1), imageLoad(i, ivec2(0)));"), "apple3", "read and written"),
        (Stage::Compute, &format!("{image} imageAtomicAdd(i, ivec2(1), 1u);"), "apple3 apple4 apple5", "image"),
    ];
    for (stage, text, refusing, reason) in cases {
        for &family in GpuFamily::ALL {
            let outcome = translate(stage, text, family);
            assert_eq!(outcome.is_err(), refusing.contains(family.name()), "{family}: {text}");
            if outcome.is_err() {
                assert_says(outcome, reason);
            }
        }
    }
}

#[test]
fn a_patch_at_the_limit_of_apple3_fits_it() {
    let options = TranslateOptions::new().platform(Platform::Ios).gpu_family(GpuFamily::Apple3);
    let total =
        Limits::of_target(&options).get("MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS").unwrap();
    // Each pair has four components in 32 bytes.
    let pairs: String = (0..total / 32 / 4).map(|n| format!("float a{n}; vec3 b{n};")).collect();
    let text = format!(
        "layout(vertices = 32) out; out B {{ {pairs} }} b[]; @ b[gl_InvocationID].a0 = 1.0;"
    );
    let shader = es("320").limit("MAX_TESS_GEN_LEVEL", 16).shader(Stage::TessControl, &text);
    assert_eq!(shader.translate(&options).unwrap().reflection().requires.threadgroup_bytes, 16384);
}

#[test]
fn a_refusal_names_the_families_that_would_do() {
    let errors = translate(Stage::Fragment, "out int c; @ c = gl_PrimitiveID;", GpuFamily::Apple6);
    assert_eq!(errors.unwrap_err()[0].help, ["it runs on apple7, apple8, apple9, mac2"]);
}

#[test]
fn a_family_fixes_the_gpu_and_cannot_contradict_the_target() {
    let shader = es("100")
        .shader(Stage::Fragment, "uniform sampler2D s; @ gl_FragColor = texture2D(s, vec2(0));");
    let with = |options: TranslateOptions, family| shader.translate(&options.gpu_family(family));
    let apple = shader.translate(&TranslateOptions::new().gpu(Gpu::Apple));
    assert_eq!(with(TranslateOptions::new(), GpuFamily::Apple7), apple);
    assert_says(with(TranslateOptions::new().gpu(Gpu::Other), GpuFamily::Apple7), "contradicts");
    assert_says(
        with(TranslateOptions::new().platform(Platform::Ios), GpuFamily::Mac2),
        "contradicts",
    );
}

#[test]
fn on_mac2_blocks_past_fourteen_constant_buffers_move() {
    let stage = |blocks: u32| {
        let text = format!(
            "uniform B {{ vec4 v; }} b[{blocks}]; uniform float u; @ gl_Position = b[0].v * u;"
        );
        let shader = es("300").shader(Stage::Vertex, &text);
        let translation =
            shader.translate(&TranslateOptions::new().gpu_family(GpuFamily::Mac2)).unwrap();
        assert_compiles(&translation);
        let needs = &translation.reflection().requires;
        (needs.constant_buffers, needs.buffers, needs.argument_buffer_tier)
    };
    assert_eq!([stage(12), stage(13)], [(14, 14, 0), (3, 16, 1)]);
}

#[test]
fn every_family_has_the_least_that_webgl_2_asks_for() {
    for &family in GpuFamily::ALL {
        let limits =
            Limits::of_target(&TranslateOptions::new().gpu_family(family).attribute_slots(16));
        for (name, least) in [
            ("MAX_VARYING_VECTORS", 15),
            ("MAX_VERTEX_UNIFORM_BLOCKS", 12),
            ("MAX_FRAGMENT_UNIFORM_BLOCKS", 12),
            ("MAX_VERTEX_TEXTURE_IMAGE_UNITS", 16),
            ("MAX_TEXTURE_IMAGE_UNITS", 16),
            ("MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", 4),
        ] {
            assert!(limits.get(name) >= Some(least), "{name} on {family}");
        }
    }
}

#[test]
fn the_manual_has_the_limits_of_each_family() {
    let manual = include_str!("../../../../docs/limits.md");
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `MAX_")?.split_once("` | "));
    let families = [3, 4, 5, 6, 7].map(|n| format!("apple{n}")).into_iter().chain(["mac2".into()]);
    let columns: Vec<_> = families
        .map(|name| {
            let platform = if name == "mac2" { Platform::MacOs } else { Platform::Ios };
            let options = TranslateOptions::new().platform(platform);
            Limits::of_target(&options.gpu_family(name.parse().unwrap()))
        })
        .collect();
    assert!(rows.clone().count() >= 5);
    for (name, cells) in rows {
        let cell = |limits: &Limits| format!("{} | ", limits.get(&format!("MAX_{name}")).unwrap());
        let expected: String = columns.iter().map(cell).collect();
        assert!(cells.starts_with(&expected), "MAX_{name} is {expected}");
    }
}
