//! A cache gives what a fresh translation gives, reuses what it should, and keeps its bound.

use bevel::{
    ArgumentBuffers, BindingMap, Cache, ClipDepth, DrawState, FeedbackMode, Gpu, Guard,
    LinkOptions, MslVersion, Platform, Program, RenderTarget, Stage, TranslateOptions,
};
use fastrand::Rng;
use pretty_assertions::assert_eq;

use crate::{es, webgl};

const VERTEX: &str = "uniform B { mat4 m; }; uniform vec4 u[3]; uniform int i; in vec4 p, q;
    out mediump vec4 v; out vec2 w; flat out int k;
    @ gl_Position = v = m * p; w = u[i].xy * q.x; k = i / 3; gl_PointSize = q.y;";
const FRAGMENTS: [&str; 6] = [
    "in mediump vec4 v; out vec4 c; @ c = v;",
    "in mediump vec4 v; out vec4 c; @ c = v.wzyx;",
    "in vec4 v; out vec4 c; @ c = v * 2.0;",
    "in vec4 v; out vec4 c; @ c = v * 3.0;",
    "uniform lowp sampler2DShadow s; in vec2 w; out vec4 c; @ c.x = texture(s, w.xyy * w.x);",
    "flat in int k; in vec2 w; out vec4 c[2]; @ c[1] = gl_FragCoord; if (k > 0) discard; c[0].xy = w;",
];

type Change = fn(TranslateOptions) -> TranslateOptions;

const VERTEX_STATE: [Change; 6] = [
    |it| it.clip_depth(ClipDepth::ZeroToOne),
    |it| it.draws_points(false),
    |it| it.rasterizer_discard(true),
    |it| it.attribute_slots(8),
    |it| it.entry_point(Stage::Vertex, "first"),
    |it| it.bindings(BindingMap::new().block("B", 9)),
];
const FRAGMENT_STATE: [Change; 6] = [
    |it| it.sample_coverage(true),
    |it| it.alpha_to_coverage(true),
    |it| it.outputs_off(1),
    |it| it.float_depth("s"),
    |it| it.entry_point(Stage::Fragment, "second"),
    |it| it.bindings(BindingMap::new().texture("s", 5)),
];
const OTHERS: [Change; 14] = [
    |it| it.msl_version(MslVersion::V3_2),
    |it| it.platform(Platform::Ios),
    |it| it.gpu(Gpu::Other),
    |it| it.render_target(RenderTarget::Screen),
    |it| it.render_target(RenderTarget::Texture).upper_left_origin(true),
    |it| it.draw_state(DrawState::Any),
    |it| it.draw_state(DrawState::Fixed),
    |it| it.guard(Guard::ClampIndices, false),
    |it| it.half_precision(true),
    |it| it.default_point_size(false),
    |it| it.argument_buffers(ArgumentBuffers::Always),
    |it| it.count_primitives(true),
    |it| it.line_directives(true),
    |it| it.source_map(true),
];

/// How many functions the cache reused for the program.
#[track_caller]
fn reuses(cache: &Cache, program: &Program, options: &TranslateOptions) -> u64 {
    let before = cache.reused();
    assert_eq!(cache.translate(program, options), program.translate(options), "{options:?}");
    cache.reused() - before
}

fn with_stages(stages: &[(Stage, &str)]) -> Program {
    let shaders: Vec<_> =
        stages.iter().map(|&(stage, text)| es("320").shader(stage, text)).collect();
    bevel::link(&shaders.iter().collect::<Vec<_>>(), &LinkOptions::new()).unwrap()
}

fn programs() -> Vec<Program> {
    let links = [
        LinkOptions::new(),
        LinkOptions::new().attribute_location("q", 5),
        LinkOptions::new().feedback(["w"], FeedbackMode::Separate),
    ];
    let mut programs = Vec::new();
    for (setup, link) in
        [es("300"), webgl("300"), es("300"), webgl("300")].iter().zip(links.iter().cycle())
    {
        let setup = setup.clone().linked_with(link.clone());
        programs.extend(FRAGMENTS.map(|fragment| setup.links(VERTEX, fragment)));
    }
    let control = "layout(vertices = 3) out; in mediump vec4 v[]; out vec4 t[], n[];
        @ t[gl_InvocationID] = v[0]; n[gl_InvocationID] = v[1]; gl_TessLevelOuter[0] = 2.0;";
    let evaluations = [
        "layout(triangles) in; in vec4 t[]; out mediump vec4 v; @ gl_Position = v = t[1];",
        "layout(quads) in; in vec4 t[]; out mediump vec4 v; @ gl_Position = v = t[1];",
        "layout(isolines) in; in vec4 t[], n[]; out mediump vec4 v; @ v = t[1] + n[0];",
    ];
    let geometry = "layout(triangles) in; layout(points, max_vertices = 2) out; in vec2 w[];
        out mediump vec4 v; @ v = w[2].xyxy; gl_Layer = 1; EmitVertex();";
    for fragment in [FRAGMENTS[0], "out int c; @ c = gl_PrimitiveID;", "out int c; @ c = gl_Layer;"]
    {
        let ends = [(Stage::Vertex, VERTEX), (Stage::Fragment, fragment)];
        programs.push(with_stages(&[&ends[..], &[(Stage::Geometry, geometry)]].concat()));
        programs.extend(evaluations.map(|evaluation| {
            let between = [(Stage::TessControl, control), (Stage::TessEvaluation, evaluation)];
            with_stages(&[ends, between].concat())
        }));
    }
    programs
}

#[test]
fn reused_output_equals_fresh_output() {
    let changes = [&VERTEX_STATE[..], &FRAGMENT_STATE, &OTHERS].concat();
    let (programs, cache, mut rng) = (programs(), Cache::new(64 << 20), Rng::with_seed(1));
    // Each change alone meets the entries that lack only it.
    for program in &programs {
        reuses(&cache, program, &TranslateOptions::new());
        for change in &changes {
            reuses(&cache, program, &change(TranslateOptions::new()));
        }
    }
    assert!(cache.reused() > 1000, "{cache:?}");
    for _ in 0..300 {
        let some = rng.choose_multiple(&changes, 3);
        let options = some.into_iter().fold(TranslateOptions::new(), |it, change| change(it));
        reuses(&cache, rng.choice(&programs).unwrap(), &options);
    }
}

#[test]
fn a_shader_is_reused_unless_its_partner_reads_other_varyings() {
    let (cache, options) = (Cache::new(1 << 20), TranslateOptions::new());
    let vertex = webgl("300").shader(Stage::Vertex, VERTEX);
    let counts = FRAGMENTS.map(|fragment| {
        let fragment = webgl("300").shader(Stage::Fragment, fragment);
        reuses(&cache, &bevel::link(&[&vertex, &fragment], &LinkOptions::new()).unwrap(), &options)
    });
    assert_eq!(counts, [0, 1, 1, 1, 0, 0]);

    let other = "uniform sampler2D t; out mediump vec4 v; @ v = texture(t, vec2(0));";
    assert_eq!(reuses(&cache, &webgl("300").links(other, FRAGMENTS[0]), &options), 1);
    assert_eq!(
        reuses(&cache, &webgl("300").links(VERTEX, FRAGMENTS[5]), &options),
        2,
        "compiled again"
    );
}

#[test]
fn the_options_of_one_stage_leave_the_other_reused() {
    let (cache, program) = (Cache::new(1 << 20), webgl("300").links(VERTEX, FRAGMENTS[4]));
    reuses(&cache, &program, &TranslateOptions::new());
    for change in VERTEX_STATE.iter().chain(&FRAGMENT_STATE) {
        let options = change(TranslateOptions::new());
        assert!(reuses(&cache, &program, &options) >= 1, "{options:?}");
    }
}

#[test]
fn a_refusal_is_given_again() {
    let (cache, options) =
        (Cache::new(1 << 20), TranslateOptions::new().msl_version(MslVersion::V2_0));
    let text = "#extension GL_EXT_shader_framebuffer_fetch : require\ninout vec4 c; @ c *= c;";
    let program = es("300").links("@", text);
    assert!(program.translate(&options).is_err());
    assert_eq!([0, 1].map(|_| reuses(&cache, &program, &options)), [0, 1]);
}

#[test]
fn threads_share_a_cache() {
    let (programs, cache, options) =
        (&programs()[..12], Cache::new(1 << 20), TranslateOptions::new());
    let run = || {
        for program in programs.iter().chain(programs) {
            assert_eq!(cache.translate(program, &options), program.translate(&options));
        }
    };
    std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(run))));
    assert!(cache.reused() >= 4 * 2 * 12, "{cache:?}");
}

#[test]
fn a_cache_keeps_its_bound_and_what_is_in_use() {
    let options = TranslateOptions::new();
    // Each shape is large in another way: in code, in uniforms, in names and in skipped text.
    let shapes = [
        |n| format!("out vec4 c; @ {}", format!("c = c.yzwx * {n}.5;").repeat(50)),
        |n| format!("struct S {{ vec4 a; }}; uniform S s[200]; out vec4 c; @ c = s[1].a * {n}.0;"),
        |n| format!("out vec4 c; void f(vec4 {}) {{}} @ c.x = {n}.0;", "long".repeat(250)),
        |n| format!("\n#if 0\n{}\n#endif\nout vec4 c; @ c.x = {n}.0;", "word ".repeat(4000)),
    ];
    // The first run fills the validator's tables.
    reuses(&Cache::new(0), &es("300").links(VERTEX, FRAGMENTS[0]), &options);
    for (shape, max_bytes) in shapes.into_iter().flat_map(|it| [(it, 0), (it, 300_000)]) {
        let cache = Cache::new(max_bytes);
        let held = allocation_counter::measure(|| {
            for number in 0..60 {
                let program = es("300").links(VERTEX, &shape(number));
                let reused = reuses(&cache, &program, &options);
                assert_eq!(
                    reused,
                    u64::from(max_bytes > 0 && number > 0),
                    "the vertex shader stays"
                );
            }
        });
        let held = held.bytes_current as usize;
        assert!((max_bytes / 4..=max_bytes).contains(&held), "{held} bytes for {:.60}", shape(0));
    }
}
