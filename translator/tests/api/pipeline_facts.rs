//! What reflection says of the Metal functions, for pipeline state and GL's draw errors.

use bevel::reflection::{Requirements, StageInterface};
use bevel::{FeedbackMode, Gpu, LinkOptions, MslVersion, Reflection, Stage, TranslateOptions};
use pretty_assertions::assert_eq;

use crate::{Setup, assert_says, es, translate, webgl};

const VEC4: u32 = 0x8B52;
const UVEC4: u32 = 0x8DC8;

fn alone(setup: &Setup, stage: Stage, text: &str) -> Reflection {
    let options = TranslateOptions::new().msl_version(MslVersion::V3_1);
    setup.shader(stage, text).translate(&options).unwrap().reflection().clone()
}

fn fragment(version: &'static str, text: &str) -> StageInterface {
    alone(&es(version), Stage::Fragment, text).fragment.unwrap()
}

fn colors(version: &'static str, text: &str) -> Vec<(u32, u32, u32, bool)> {
    let outputs = fragment(version, text).color_outputs;
    outputs.iter().map(|it| (it.location, it.index, it.gl_type, it.unused)).collect()
}

#[test]
fn each_colour_output_is_listed() {
    assert_eq!(colors("100", "@"), []);
    assert_eq!(colors("100", "@ gl_FragColor = vec4(1);"), [(0, 0, VEC4, false)]);
    assert_eq!(
        colors("100", "#extension GL_EXT_draw_buffers : require\n@ gl_FragColor = vec4(1);"),
        (0..8).map(|location| (location, 0, VEC4, false)).collect::<Vec<_>>()
    );
    let dual = "#extension GL_EXT_blend_func_extended : require
        @ gl_FragColor = vec4(1); gl_SecondaryFragColorEXT = vec4(0.5);";
    assert_eq!(colors("100", dual), [(0, 0, VEC4, false), (0, 1, VEC4, false)]);
    let declared = "layout(location = 2) out vec2 pair[2]; layout(location = 0) out uint id;
        @ pair[1] = vec2(1);";
    assert_eq!(
        colors("300", declared),
        [(2, 0, VEC4, false), (3, 0, VEC4, false), (0, 0, UVEC4, true)]
    );
}

#[test]
fn depth_masks_and_discards_are_reported_where_they_can_run() {
    let facts = |body: &str| {
        let it = fragment("320", &format!("in float x; out vec4 c; @ c = vec4(x); {body}"));
        [it.writes_depth, it.writes_sample_mask, it.discards]
    };
    assert_eq!(facts(""), [false; 3]);
    assert_eq!(facts("gl_FragDepth = x;"), [true, false, false]);
    assert_eq!(facts("gl_SampleMask[0] = 1;"), [false, true, false]);
    assert_eq!(facts("if (x < 0.0) discard;"), [false, false, true]);
    assert_eq!(
        facts("if (false) { gl_FragDepth = x; gl_SampleMask[0] = 1; discard; }"),
        [false; 3]
    );
}

#[test]
fn the_point_size_is_reported() {
    let writes = |body: &str, has_default| {
        let options = TranslateOptions::new().default_point_size(has_default);
        let translation = es("300").shader(Stage::Vertex, body).translate(&options).unwrap();
        translation.reflection().vertex.as_ref().unwrap().writes_point_size
    };
    assert!(writes("@", true) && writes("@ gl_PointSize = 4.0;", false));
    assert!(!writes("@", false));
}

#[test]
fn the_free_slots_are_those_that_no_buffer_takes() {
    let link = LinkOptions::new().feedback(["a", "b"], FeedbackMode::Separate);
    let vertex = "uniform vec4 u; uniform B { vec4 v; }; out vec4 a, b; @ a = u; b = v;";
    let translation = translate(&es("300").linked_with(link).links(vertex, "@"));
    let free = &translation.reflection().vertex.as_ref().unwrap().free_buffer_slots;
    assert_eq!(*free, (0..26).collect::<Vec<_>>());
}

#[test]
fn the_device_features_are_listed() {
    let requires = |stage, text: &str| alone(&es("320"), stage, text).requires;
    let plain = requires(Stage::Fragment, "out vec4 c; @ c = vec4(1);");
    assert_eq!(plain, Requirements::default());

    let text = "#extension GL_EXT_shader_framebuffer_fetch : require
        in vec3 v[2]; inout vec4 c; uniform highp samplerCubeArray sky;
        @ c += texture(sky, vec4(interpolateAtCentroid(v[1]), gl_PrimitiveID));";
    let all = requires(Stage::Fragment, text);
    assert!(all.framebuffer_fetch && all.pull_model_interpolation);
    assert!(all.primitive_id && all.cube_arrays && !all.sparse_textures);
    assert_eq!((all.varyings, all.varying_components, all.texture_slots), (2, 6, 1));

    let text = "layout(local_size_x = 8, local_size_y = 4) in; shared uint sums[32];
        layout(r32ui, binding = 0) uniform highp uimage2D counts;
        layout(r32ui, binding = 1) readonly uniform highp uimage2D given;
        @ sums[0] = imageAtomicAdd(counts, ivec2(0), imageLoad(given, ivec2(0)).x);";
    let all = requires(Stage::Compute, text);
    assert_eq!(all.atomic_images, ["counts"]);
    assert_eq!((all.threads_per_group, all.threadgroup_bytes), (32, 128));
    assert_eq!(all.read_write_texture_tier, 1);

    let text = "layout(vertices = 4) out; out vec3 n[]; patch out vec4 p;
        @ n[gl_InvocationID] = p.xyz; gl_out[gl_InvocationID].gl_Position = p;";
    assert_eq!(requires(Stage::TessControl, text).threadgroup_bytes, 4 * 16 + 16 + 4 * 16);
}

#[test]
fn only_what_the_fragment_stage_reads_is_passed() {
    let link = LinkOptions::new().feedback(["id"], FeedbackMode::Interleaved);
    let vertex = "#extension GL_EXT_clip_cull_distance : require
        flat out int id; out vec4 v[29]; out vec2 dead;
        @ id = 1; dead = vec2(1); gl_ClipDistance[7] = 1.0;";
    let fragment = "in vec4 v[29]; in vec2 dead; out vec4 c; @ c = v[28]; if (false) c.xy = dead;";
    let translation = translate(&es("300").linked_with(link).links(vertex, fragment));
    let reflection = translation.reflection();
    assert_eq!((reflection.requires.varyings, reflection.requires.varying_components), (29, 116));
    assert_eq!(translation.stages()[0].text().matches("[[user(").count(), 29);
    assert!(!reflection.vertex.as_ref().unwrap().flat_varyings);

    let translation =
        translate(&es("300").links("flat out int id; @", "flat in int id; out int c; @ c = id;"));
    let Reflection { vertex, fragment, .. } = translation.reflection().clone();
    assert!(vertex.unwrap().flat_varyings && fragment.unwrap().flat_varyings);
}

#[test]
fn varyings_are_packed_only_where_they_are_too_many() {
    let varyings = |count: u32, gpu| {
        let (vertex, fragment) = (
            format!("out float w[{count}]; @"),
            format!("in float w[{count}]; out float c; @ c = w[1];"),
        );
        let translation =
            es("300").links(&vertex, &fragment).translate(&TranslateOptions::new().gpu(gpu));
        translation.unwrap().reflection().requires.varyings
    };
    assert_eq!([Gpu::Any, Gpu::Other, Gpu::Apple].map(|gpu| varyings(40, gpu)), [10, 10, 40]);
    assert_eq!(varyings(30, Gpu::Other), 30);
    let alone = es("300").shader(Stage::Fragment, "in float w[40]; out float c; @ c = w[1];");
    assert_says(
        alone.translate(&TranslateOptions::new().gpu(Gpu::Other)),
        "link it with its vertex shader",
    );
}

#[test]
fn the_limits_clamp_the_point_size() {
    let limits = serde_json::from_str(r#"{ "ALIASED_POINT_SIZE_RANGE": [1, 64.5] }"#).unwrap();
    let setup = Setup { compile: bevel::CompileOptions::new().limits(limits), ..es("300") };
    let shader = setup.shader(Stage::Vertex, "@ gl_PointSize = 99.0;");
    let translation = shader.translate(&TranslateOptions::new()).unwrap();
    assert!(translation.stages()[0].text().contains("1.0f, 64.0f)"));
}

#[test]
fn only_webgl_gets_optional_constants_unasked_and_they_are_listed_apart() {
    let (vertex, fragment) = ("@ gl_Position = vec4(1);", "out vec4 c; @ c = vec4(1);");
    for msl in translate(&es("300").links(vertex, fragment)).stages() {
        assert!(!msl.text().contains("function_constant"));
    }
    let reflection = translate(&webgl("300").links(vertex, fragment)).reflection().clone();
    let stages = [reflection.vertex.unwrap(), reflection.fragment.unwrap()];
    assert!(stages.iter().all(|stage| stage.function_constants.is_empty()));
    let names =
        stages.iter().flat_map(|stage| &stage.optional_constants).map(|it| (&*it.name, it.index));
    assert_eq!(
        names.collect::<Vec<_>>(),
        [
            ("draws_points", 3),
            ("depth_zero_to_one", 9),
            ("outputs_off", 4),
            ("sample_coverage", 5),
            ("alpha_to_coverage", 6)
        ]
    );
}

#[test]
fn the_range_of_depth_is_a_constant_unless_it_is_asked_for_each_draw() {
    let program = webgl("300").links("@ gl_Position = vec4(1);", "out vec4 c; @ c = vec4(1);");
    let sources = |options: TranslateOptions| {
        let vertex = program.translate(&options).unwrap().reflection().vertex.clone().unwrap();
        let fields = vertex.driver_uniforms.unwrap().fields;
        [
            vertex.optional_constants.iter().any(|it| it.name == "depth_zero_to_one"),
            fields.iter().any(|it| it.name == "clip_depth_zero_to_one"),
        ]
    };
    assert_eq!(sources(TranslateOptions::new()), [true, false]);
    assert_eq!(sources(TranslateOptions::new().clip_depth(bevel::ClipDepth::Any)), [false, true]);
    assert_eq!(
        sources(TranslateOptions::new().clip_depth(bevel::ClipDepth::ZeroToOne)),
        [false; 2]
    );
}

#[test]
fn culling_that_could_not_be_exact_is_refused() {
    let vertex = "#extension GL_EXT_clip_cull_distance : require\n@ gl_CullDistance[0] = -1.0;";
    let options = TranslateOptions::new();
    assert_says(es("310").shader(Stage::Vertex, vertex).translate(&options), "link the shader");
    let early = es("310").links(vertex, "layout(early_fragment_tests) in; @");
    assert_says(early.translate(&options), "remove `early_fragment_tests`");
}

#[test]
fn the_flags_of_cull_distances_take_room_from_the_varyings() {
    let vertex = "#extension GL_EXT_clip_cull_distance : require
        out vec4 v[N]; @ gl_CullDistance[3] = -1.0;";
    let fragment = "in vec4 v[N]; out vec4 c; @ c = v[0];";
    let [vertex, fragment] =
        [vertex, fragment].map(|text| ["29", "30"].map(|n| text.replace("[N]", &format!("[{n}]"))));
    let translation = translate(&es("300").links(&vertex[0], &fragment[0]));
    assert_eq!(translation.reflection().requires.varying_components, 120);
    es("300").refuses(&vertex[1], &fragment[1], "MAX_FRAGMENT_INPUT_COMPONENTS");
}

#[test]
fn advanced_blending_is_listed_or_refused() {
    let text = "layout(blend_support_hsl_hue) out; layout(blend_support_screen) out; out vec3 c; @ c = vec3(1);";
    let reflection = alone(&es("320"), Stage::Fragment, text);
    assert!(reflection.requires.framebuffer_fetch);
    assert_eq!(reflection.fragment.unwrap().blend_equations, [0x9295, 0x92AD]);
    let (shader, options) = (es("320").shader(Stage::Fragment, text), TranslateOptions::new());
    assert_says(shader.translate(&options.clone().gpu(Gpu::Other)), "`--gpu apple`");
    assert_says(shader.translate(&options.clone().msl_version(MslVersion::V2_2)), "needs MSL 2.3");
    crate::assert_compiles(
        &shader.translate(&options.entry_point(Stage::Fragment, "Blending")).unwrap(),
    );
}

#[test]
fn only_a_float_image_with_atomic_operations_needs_a_view() {
    let text = "layout(local_size_x = 1) in; layout(r32f) uniform highp image2D a; layout(r32f, binding = 1) uniform highp image2D b;
        @ imageAtomicExchange(a, ivec2(0), imageLoad(b, ivec2(0)).x);";
    let reflection = alone(&es("320"), Stage::Compute, text);
    let views: Vec<_> = reflection.compute.unwrap().images.iter().map(|it| it.uint_view).collect();
    assert_eq!(
        (views, reflection.requires.atomic_images),
        (vec![true, false], vec!["a".to_owned()])
    );
}

#[test]
fn each_element_of_a_block_array_has_the_members() {
    let vertex = "uniform B { vec4 x; } b[2]; uniform Bb { vec4 y, z; }; uniform vec4 u;
        @ gl_Position = b[0].x + b[1].x + y + u;";
    let Reflection { blocks, uniforms, .. } = es("300").links(vertex, "@").reflect();
    let counts = blocks
        .iter()
        .map(|block| (&*block.name, uniforms.iter().filter(|it| block.holds(it)).count()));
    assert_eq!(counts.collect::<Vec<_>>(), [("B[0]", 1), ("B[1]", 1), ("Bb", 2)]);
}
