//! What the library gives as structs and bytes, and what it asks of a callback.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;

use pretty_assertions::assert_eq;

use super::{compile, link, set, string};
use crate::boundary::slice;
use crate::store::List;
use crate::*;

fn items<T>(list: &List<T>) -> &[T] {
    // SAFETY: it is a list that the library made.
    unsafe { slice(list.items, list.count) }.unwrap()
}

fn diagnostics(shader: &BevelShader) -> &[BevelDiagnostic] {
    let mut count = MaybeUninit::uninit();
    let first = bevel_shader_diagnostics(Some(shader), Some(&mut count));
    // SAFETY: the library has set the count, and has that many.
    unsafe { slice(first, count.assume_init()) }.unwrap()
}

/// A separable program of one shader of ES 3.20.
fn separable(stage: BevelStage, text: &str) -> Box<BevelProgram> {
    let mut options = bevel_options_new(None);
    set(&mut options, c"separable", c"true");
    let source = format!("#version 320 es\nprecision highp float; {text}");
    link(Some(&compile(source.as_bytes(), stage, &options)), &options)
}

fn pipeline_with_geometry() -> Box<BevelTranslation> {
    let programs = [
        (BEVEL_VERTEX, 0x1, "uniform B { vec4 p; }; void main() { gl_Position = p; }"),
        (
            BEVEL_GEOMETRY,
            0x4,
            "layout(lines) in; layout(points, max_vertices = 2) out;
            void main() { gl_Position = gl_in[1].gl_Position; EmitVertex(); }",
        ),
        (
            BEVEL_FRAGMENT,
            u32::MAX,
            "uniform lowp sampler2DMS s; out vec4 c;
            void main() { c = texelFetch(s, ivec2(0), 0); }",
        ),
    ]
    .map(|(stage, bits, text)| (separable(stage, text), bits));
    let parts = programs
        .each_ref()
        .map(|(it, stages)| BevelProgramStages { program: Some(it), stages: *stages });
    // SAFETY: the count is the array's.
    let pipeline = unsafe { bevel_link_pipeline(parts.as_ptr(), parts.len()) };
    assert_eq!(string(bevel_program_log(Some(&pipeline))), "");
    bevel_translate(Some(&pipeline), None)
}

#[test]
fn reflection_has_lists_enums_and_what_is_absent() {
    let translation = pipeline_with_geometry();
    let reflection = &bevel_translation_reflection(Some(&translation)).unwrap().fields;
    assert_eq!(items(&items(&reflection.blocks)[0].referenced_by), [BEVEL_VERTEX]);
    assert!(reflection.compute.is_null() && reflection.attributes.items.is_null());
    // SAFETY: the program has these stages.
    let (fragment, geometry) = unsafe { (&*reflection.fragment, &*reflection.geometry_layout) };
    let texture = &items(&fragment.textures)[0];
    assert_eq!((string(texture.name), texture.sampler_slot), ("s".into(), -1));
    assert_eq!((geometry.input, geometry.max_vertices), (2, 2), "lines are the second choice");

    let steps = items(&reflection.steps);
    assert!(steps.len() > 2 && steps.last().unwrap().primitive == 1 && steps[0].primitive == 0);
    for step in steps {
        let msl = string(bevel_translation_function_msl(Some(&translation), step.function));
        assert!(msl.contains(&format!(" {}(", string(step.entry_point))));
    }
}

#[test]
fn a_saved_translation_loads_and_a_damaged_one_says_so() {
    let (original, mut length) = (pipeline_with_geometry(), MaybeUninit::uninit());
    let bytes = bevel_translation_save(Some(&original), Some(&mut length));
    // SAFETY: the library has set the length, and has that many bytes.
    let [whole, cut] =
        [0, 1].map(|lost| unsafe { bevel_translation_load(bytes, length.assume_init() - lost) });
    let contents = |it: &BevelTranslation| {
        let json = bevel_reflection_json(bevel_translation_reflection(Some(it)));
        [json, bevel_translation_msl(Some(it), BEVEL_GEOMETRY)].map(string)
    };
    assert_eq!(contents(&whole), contents(&original));
    assert_eq!(bevel_translation_status(Some(&cut)), BEVEL_UNREADABLE);
    assert!(string(bevel_translation_log(Some(&cut))).contains("damaged"));
    assert!(bevel_translation_save(Some(&cut), None).is_null());
}

/// Counts its calls in `calls`.
unsafe extern "C" fn serve(
    calls: *mut c_void,
    include: &BevelInclude,
    answer: &mut BevelIncludeAnswer,
) {
    let source = c"float x;\nfloat x;";
    // SAFETY: the test passes a counter, and the rest are strings.
    unsafe {
        *calls.cast::<u32>() += 1;
        match (&*string(include.path), include.is_system) {
            ("twice.glsl", true) => {
                bevel_include_found(
                    Some(answer),
                    c"lib/twice.glsl".as_ptr(),
                    source.as_ptr(),
                    source.count_bytes(),
                );
            }
            ("locked.glsl", _) => bevel_include_failed(Some(answer), include.includer),
            _ => {}
        }
    }
}

#[test]
fn the_callback_answers_includes_and_diagnostics_point_into_its_files() {
    let (mut options, mut calls) = (bevel_options_new(None), 0u32);
    set(&mut options, c"file-name", c"main.vert");
    // SAFETY: the counter outlives every call.
    unsafe {
        bevel_options_set_include_callback(Some(&mut options), Some(serve), (&raw mut calls).cast())
    };
    let options = bevel_options_new(Some(&options));
    let including = |path: &str| {
        compile(format!("#include {path}\nvoid main() {{}}").as_bytes(), BEVEL_VERTEX, &options)
    };

    let shader = including("<twice.glsl>");
    let [error] = diagnostics(&shader) else { panic!("expected one error") };
    // SAFETY: a second definition has a place, and a label at the first.
    let (place, first) = unsafe { (&*error.location, &(*error.labels).location) };
    assert!(
        error.is_error
            && string(error.code).starts_with('B')
            && string(error.message).contains("`x`")
    );
    assert_eq!((string(place.file), place.line, place.column), ("lib/twice.glsl".into(), 2, 7));
    assert_eq!((first.start..first.end, place.start..place.end), (6..7, 15..16));

    for (path, reason) in [("\"locked.glsl\"", "main.vert"), ("\"twice.glsl\"", "no such file")] {
        assert!(string(diagnostics(&including(path))[0].message).contains(reason), "{path}");
    }
    assert_eq!(calls, 3);
}

#[test]
fn options_tell_what_their_target_can_run() {
    let mut options = bevel_options_new(None);
    set(&mut options, c"gpu-family", c"apple3");
    // SAFETY: the names are strings.
    let limit = |name: &CStr| unsafe { bevel_options_limit(Some(&options), name.as_ptr(), -1) };
    assert_eq!([c"MAX_VARYING_COMPONENTS", c"MAX_FUN"].map(limit), [60, -1]);
    // SAFETY: likewise.
    let has = |name: &CStr| unsafe { bevel_options_has_extension(Some(&options), name.as_ptr()) };
    assert_eq!([c"WEBGL_draw_buffers", c"GL_EXT_texture_cube_map_array"].map(has), [true, false]);
}

#[test]
fn a_limit_is_set_alone_and_reaches_the_next_compile() {
    let mut options = bevel_options_new(None);
    let source = b"void main() { gl_FragData[2] = vec4(1); }";
    set(&mut options, c"extension", c"GL_EXT_draw_buffers");
    let status = |options: &_| bevel_shader_status(Some(&compile(source, BEVEL_FRAGMENT, options)));
    assert_eq!(status(&options), BEVEL_OK);
    // SAFETY: the names are strings.
    let results = [(c"MAX_DRAW_BUFFERS_WEBGL", 2), (c"MAX_DRAW_BUFFERS", -1), (c"MAX_FUN", 1)].map(
        |(name, value)| unsafe {
            bevel_options_set_limit(Some(&mut options), name.as_ptr(), value)
        },
    );
    assert_eq!(results, [BEVEL_OK, BEVEL_INVALID_ARGUMENT, BEVEL_INVALID_ARGUMENT]);
    assert!(string(bevel_options_log(Some(&options))).contains("MAX_FUN"));
    assert_eq!(status(&options), BEVEL_REJECTED);
}

#[test]
fn one_call_gives_what_the_steps_give_and_keeps_the_warnings() {
    let mut options = bevel_options_new(None);
    set(&mut options, c"attrib", c"p=5");
    let mut separable = bevel_options_new(Some(&options));
    set(&mut separable, c"separable", c"true");
    let alone = |source: &[u8]| {
        let text = source.as_ptr().cast();
        // SAFETY: the length is the slice's.
        unsafe { bevel_translate_source(text, source.len(), BEVEL_VERTEX, Some(&options)) }
    };
    let contents = |it: &BevelTranslation| {
        let json = bevel_reflection_json(bevel_translation_reflection(Some(it)));
        [json, bevel_translation_msl(Some(it), BEVEL_VERTEX)].map(string)
    };
    let source = b"#extension GL_X_y : enable\nattribute vec4 p; void main() { gl_Position = p; }";
    let program = link(Some(&compile(source, BEVEL_VERTEX, &options)), &separable);
    let translation = alone(source);
    assert_eq!(contents(&translation), contents(&bevel_translate(Some(&program), None)));
    assert!(string(bevel_translation_log(Some(&translation))).starts_with("WARNING: 0:1: "));
    assert!(contents(&translation)[1].contains("[[attribute(5)]]"));
    for refused in [&b"void"[..], b"void f(); void main() { f(); }"] {
        assert_eq!(bevel_translation_status(Some(&alone(refused))), BEVEL_REJECTED);
    }
}

#[test]
fn the_library_tells_its_features() {
    // SAFETY: the names are strings.
    let has = |name: &CStr| unsafe { bevel_has_feature(name.as_ptr()) };
    assert_eq!([c"json", c"stages", c"fun"].map(has), [true, true, false]);
}
