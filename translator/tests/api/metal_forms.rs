//! Forms that real Metal needs, and that no result in the simulator shows.

use bevel::reflection::ImageAccess;
use bevel::{MslVersion, Stage, TranslateOptions, Translation};

use crate::es;

fn translate(stage: Stage, text: &str, options: &TranslateOptions) -> Translation {
    let group = if stage == Stage::Compute { "layout(local_size_x = 1) in;" } else { "" };
    let shader = es("320").shader(stage, &format!("{group} {text}"));
    shader.translate(options).unwrap_or_else(|errors| panic!("{errors}"))
}

/// The MSL for a version, once the checker has accepted it.
fn msl_for(version: MslVersion, stage: Stage, text: &str) -> String {
    let translation = translate(stage, text, &TranslateOptions::new().msl_version(version));
    let msl = translation.stages()[0].text();
    let target =
        metal_sim::Target { version: version.to_string().parse().unwrap(), ..Default::default() };
    let verdict = metal_sim::check(metal_sim::Source::new(msl, target)).unwrap();
    verdict.unwrap_or_else(|rejection| panic!("{msl}\n{rejection}"));
    msl.to_owned()
}

fn msl(stage: Stage, text: &str) -> String {
    msl_for(MslVersion::default(), stage, text)
}

#[test]
fn text_that_needs_exact_math_says_so_itself() {
    let cases = [
        ("", "isnan(v.x)", true),
        ("", "isinf(v)", true),
        ("", "v.x != v.x", true),
        ("", "lessThanEqual(v * 2.0, v * 2.0)", true),
        ("", "mat2(v) == mat2(v)", true),
        ("float f() { return v.x; }", "f() != f()", true),
        ("", "v.x * uintBitsToFloat(0x7f800000u)", true),
        ("precise float p;", "p = v.x", true),
        ("invariant gl_Position;", "v", true),
        ("", "v.x != v.y", false),
        ("", "v * 2.0 == v * 3.0", false),
    ];
    for (declaration, value, is_exact) in cases {
        let text = format!("in vec4 v; {declaration} @ gl_Position = vec4({value});");
        let translation = translate(Stage::Vertex, &text, &TranslateOptions::new());
        let options = &translation.reflection().vertex.as_ref().unwrap().compile_options;
        let msl = translation.stages()[0].text();
        assert_eq!(
            (msl.contains("math_mode(safe)"), !options.fast_math),
            (is_exact, is_exact),
            "{msl}"
        );
        assert!(!msl.contains("metal::isnan") && !msl.contains("metal::isinf"), "{msl}");
    }
}

#[test]
fn every_access_to_volatile_memory_is_volatile() {
    let body = "@ while (ready == 0u) {} plain = pair.y;";
    let accesses = |qualifier: &str, version| {
        let block = format!(
            "layout(std430) buffer B {{ {qualifier} uint ready; {qualifier} uvec2 pair; uint plain; }};"
        );
        msl_for(version, Stage::Compute, &[&block, body].concat()).matches("cast<volatile").count()
    };
    assert_eq!(
        [MslVersion::V2_0, MslVersion::V3_2].map(|version| accesses("volatile", version)),
        [2, 2]
    );
    assert_eq!(
        [MslVersion::V3_1, MslVersion::V3_2].map(|version| accesses("coherent", version)),
        [2, 0]
    );
}

#[test]
fn a_volatile_image_is_loaded_anew() {
    let polled = "layout(r32ui) volatile uniform highp uimage2D flag; layout(r32ui) uniform highp uimage2D other;
        @ while (imageLoad(flag, ivec2(0)).x == 0u) {}";
    let storing = |image| format!("{polled} imageStore({image}, ivec2(1), uvec4(1));");
    assert_eq!(msl(Stage::Compute, &storing("flag")).matches(".fence()").count(), 2);
    assert!(
        msl_for(MslVersion::V3_2, Stage::Compute, &storing("other"))
            .contains("atomic_thread_fence")
    );
    let shader = es("320")
        .shader(Stage::Compute, &format!("layout(local_size_x = 1) in; {}", storing("other")));
    assert!(
        shader
            .translate(&TranslateOptions::new())
            .unwrap_err()
            .to_string()
            .contains("needs MSL 3.2")
    );
}

#[test]
fn a_buffer_image_has_no_coherence_of_its_own() {
    let image = "layout(r32ui) coherent uniform highp uimageBuffer b; layout(std430) buffer B { uint done; };";
    let copy = format!("{image} @ imageStore(b, 0, imageLoad(b, 1));");
    assert!(!msl_for(MslVersion::V3_2, Stage::Compute, &copy).contains("memory_coherence"));
    let publishes =
        format!("layout(local_size_x = 1) in; {copy} memoryBarrier(); atomicAdd(done, 1u);");
    let options = TranslateOptions::new().msl_version(MslVersion::V3_2);
    let errors = es("320").shader(Stage::Compute, &publishes).translate(&options).unwrap_err();
    assert!(errors.to_string().contains("no `coherent` buffer image"));
}

#[test]
fn what_a_vertex_shader_never_writes_is_const() {
    let text =
        "layout(std430) buffer P { mat3 m; vec4 p[]; }; layout(binding = 0) uniform atomic_uint n;
        void unused() { p[0].x = 1.0; atomicCounterIncrement(n); }
        uint count(atomic_uint c) { return atomicCounter(c); }
        @ gl_Position = p[count(n)] + vec4(m[1], 1);";
    let msl = msl_for(MslVersion::V2_0, Stage::Vertex, text);
    assert_eq!(msl.matches("device ").count(), msl.matches("const device ").count(), "{msl}");
}

#[test]
fn each_image_has_the_access_that_its_own_uses_need() {
    let text = "layout(rgba16f) readonly uniform highp image2D source; layout(rgba16f) writeonly uniform highp image2D target;
        layout(r32f) uniform highp image2D both[3];
        int width(readonly writeonly highp image2D i) { for (;;) switch (1) { default: return imageSize(i).x; } }
        vec4 load(readonly highp image2D i) { return imageLoad(i, ivec2(width(i))); }
        @ imageStore(target, ivec2(width(target)), load(source) + load(both[0]) + load(both[1]));
        imageStore(both[1], ivec2(0), vec4(1)); imageStore(both[2], ivec2(0), vec4(1));";
    msl(Stage::Compute, text);
    let translation = translate(Stage::Compute, text, &TranslateOptions::new());
    let images = &translation.reflection().compute.as_ref().unwrap().images;
    use ImageAccess::{Read, ReadWrite, Write};
    assert_eq!(
        images.iter().map(|image| image.access).collect::<Vec<_>>(),
        [Read, Write, Read, ReadWrite, Write]
    );
}

#[test]
fn an_array_that_is_filled_is_not_zeroed_first() {
    let cases = [
        ("", "int t[64]; for (int i = 0; i < 64; i++) t[i] = i;"),
        ("", "int n = k, t[4]; n++; for (uint i = 4u; i > 0u; i--) t[i - 1u] = n;"),
        ("", "int t[3]; t[0] = k; t[2] = 1; t[1] = t[0];"),
        ("", "int t[6]; for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) t[3 * i + j] = j;"),
        (
            "",
            "int t[4]; t[0] = 1; for (int i = 1; i < 4; i++) if (i < k) t[i] = t[i - 1]; else t[i] = 0;",
        ),
        ("void fill(out int a[4]) { for (int i = 0; i < 4; i++) a[i] = i; }", "int t[4]; fill(t);"),
        ("int t[4];", "for (int i = 0; i < 4; i++) t[i] = i;"),
        ("int t[4], n; void fill() { for (int i = 0; i < 4; i++) t[i] = n++; }", "fill();"),
        ("flat in int t[4];", ""),
        ("layout(std140) uniform B { int b[4]; };", "int t[4] = b;"),
    ];
    for (declarations, body) in cases {
        let msl = msl(
            Stage::Fragment,
            &format!("uniform int k; out int o; {declarations} @ {body} o = t[k];"),
        );
        // `t` is indexed, so it is not among those globals.
        let zeroed = msl.matches("= {};").count() - msl.matches("Globals globals = {};").count();
        assert_eq!(zeroed, 1, "only `out` is zeroed:\n{msl}");
    }
    let text = "out int o; int t[2], n; void fill() { t[0] = n++; t[1] = n; } @ fill(); o = t[1];";
    let msl = msl(Stage::Fragment, text);
    assert!(msl.contains("Globals globals;\n    globals.es_n = 0;"), "{msl}");
}

#[test]
fn unsigned_division_by_a_constant_needs_no_operator() {
    let msl = msl(
        Stage::Fragment,
        "uniform uint u; out uvec4 o; @ o = uvec4(u % 3u, u / 10u, u % 8u, u); o /= 6u;",
    );
    assert!(!msl.contains(" % ") && !msl.contains(" / "), "{msl}");
}

#[test]
fn function_constants_cannot_empty_the_output() {
    for body in ["if (texture(t, vec2(0)).a < 0.5) discard;", "gl_FragDepth = 0.5;"] {
        let msl = msl(Stage::Fragment, &format!("uniform sampler2D t; @ {body}"));
        assert!(msl.contains("[[sample_mask]]"), "{msl}");
    }
}

#[test]
fn dead_code_asks_for_no_output() {
    let options = TranslateOptions::new().default_point_size(false);
    let cases = [
        (Stage::Vertex, "gl_PointSize = 2.0;", "point_size"),
        (Stage::Fragment, "gl_SampleMask[0] = 1;", "sample_mask"),
    ];
    for (stage, store, output) in cases {
        let translation =
            translate(stage, &format!("void never() {{ {store} }} @ if (false) {store}"), &options);
        assert!(!translation.stages()[0].text().contains(output), "{output}");
    }
}

#[test]
fn an_entry_point_s_name_compiles_or_is_refused() {
    let text = "uniform int i; uniform sampler2D s; out vec4 c; float g;
        void f() { g = mod(texture(s, vec2(0)).x, 2.0); gl_FragDepth = g; }
        @ f(); c = vec4(float[2](1.0, g)[int(g)] + float[2](1.0, 2.0)[i]);";
    let shader = es("300").shader(Stage::Fragment, text);
    let named =
        |name: &str| shader.translate(&TranslateOptions::new().entry_point(Stage::Fragment, name));
    let ours = "table Output Globals Handles Uniforms sampler2D out uniforms sin blur_t BLUR mod to_int es_f";
    let translations: Vec<_> = ours.split(' ').map(|name| named(name).unwrap()).collect();
    let sources: Vec<_> = (translations.iter())
        .map(|translation| {
            metal_sim::Source::new(translation.stages()[0].text(), Default::default())
        })
        .collect();
    for (name, verdict) in ours.split(' ').zip(metal_sim::check_all(&sources).unwrap()) {
        verdict.unwrap_or_else(|rejection| panic!("{name}: {rejection}"));
    }
    for name in
        "simd assert CHAR_BIT uint32_t coherent NULL vector_float8 sampler_t DBL_EPSILON".split(' ')
    {
        assert!(named(name).unwrap_err().to_string().contains("Metal reserves it"), "{name}");
    }
}
