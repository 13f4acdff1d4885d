mod structs;

use std::ffi::{CStr, c_char};
use std::path::Path;
use std::ptr::null;
use std::{env, fs};

use pretty_assertions::assert_eq;

use crate::boundary::{Outcome, text};
use crate::*;

fn string(pointer: *const c_char) -> String {
    // SAFETY: it is a string that the library returned.
    unsafe { text(pointer) }.expect("not null").into()
}

fn set(options: &mut BevelOptions, name: &CStr, value: &CStr) -> BevelStatus {
    // SAFETY: both are strings.
    unsafe { bevel_options_set(Some(options), name.as_ptr(), value.as_ptr()) }
}

fn compile(source: &[u8], stage: BevelStage, options: &BevelOptions) -> Box<BevelShader> {
    // SAFETY: the length is the slice's.
    unsafe { bevel_compile(source.as_ptr().cast(), source.len(), stage, Some(options)) }
}

fn link(shader: Option<&BevelShader>, options: &BevelOptions) -> Box<BevelProgram> {
    // SAFETY: there is one pointer.
    unsafe { bevel_link(&shader, 1, Some(options)) }
}

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    config.after_includes = Some(reflection::header::declarations().trim_end().into());
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let path = root.join("include/bevel.h");
    if env::var_os("BEVEL_UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let (committed, generated) = (fs::read_to_string(path).unwrap(), String::from_utf8(generated));
    assert_eq!(committed, generated.unwrap(), "run this test with BEVEL_UPDATE=1");
}

#[test]
fn options_reach_every_step() {
    let mut options = bevel_options_new(None);
    for (name, value) in [
        (c"define", c"SCALE=wrong"),
        (c"define", c"SCALE=2.0"),
        (c"output", c"a=0,1"),
        (c"output", c"a=0:1"),
        (c"attrib", c"p=5"),
        (c"feedback", c"twice"),
        (c"feedback-mode", c"separate"),
        (c"separable", c"true"),
        (c"vertex-entry-point", c"doubler"),
        (c"bindings", cr#"{"feedback_buffers": {"0": 7}}"#),
        (c"platform", c"ios"),
        (c"float-depth", c"shadow"),
    ] {
        assert_eq!(set(&mut options, name, value), BEVEL_OK, "{name:?}");
    }
    let options = bevel_options_new(Some(&options));
    let source = b"#version 300 es\n// caf\xE9\nin vec2 p; out vec2 twice; void main() { twice = p * SCALE; }";
    let program = link(Some(&compile(source, BEVEL_VERTEX, &options)), &options);
    let translation = bevel_translate(Some(&program), Some(&options));
    assert!(string(bevel_translation_msl(Some(&translation), BEVEL_VERTEX)).contains("doubler("));
    assert!(bevel_translation_msl(Some(&translation), BEVEL_FRAGMENT).is_null());

    let json = string(bevel_reflection_json(bevel_translation_reflection(Some(&translation))));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["attributes"][0]["location"], 5);
    assert_eq!(json["feedback"]["mode"], "separate");
    assert_eq!(json["vertex"]["feedback_buffers"][0]["slot"], 7);
    assert_eq!(json["vertex"]["compile_options"]["platform"], "ios");
}

#[test]
fn a_cache_reuses_a_function_and_its_translations_outlive_it() {
    let mut options = bevel_options_new(None);
    set(&mut options, c"separable", c"true");
    let program = link(Some(&compile(b"void main() {}", BEVEL_VERTEX, &options)), &options);
    let cache = bevel_cache_new(1 << 20);
    let both = [(); 2].map(|()| bevel_cache_translate(Some(&cache), Some(&program), None));
    assert_eq!(bevel_cache_reused(Some(&cache)), 1);
    bevel_cache_free(Some(cache));
    let text = |it: Box<_>| string(bevel_translation_msl(Some(&it), BEVEL_VERTEX));
    assert_eq!(both.map(text), [(); 2].map(|()| text(bevel_translate(Some(&program), None))));

    let without = bevel_cache_translate(None, Some(&program), None);
    assert_eq!(bevel_translation_status(Some(&without)), BEVEL_INVALID_ARGUMENT);
}

#[test]
fn a_bad_option_says_why_and_changes_nothing() {
    let mut options = bevel_options_new(None);
    assert_eq!(set(&mut options, c"spec", c"webgl1"), BEVEL_OK);
    for (name, value, reason) in [
        (c"spec", c"webgl3", "expected gles, webgl1, webgl2"),
        (c"colour", c"red", "no such option"),
        (c"attrib", c"p", "NAME=LOCATION"),
        (c"extension", c"EXT_frag_dept", "did you mean `EXT_frag_depth`"),
        (c"limits", cr#"{"MAX_FUN": 1}"#, "MAX_FUN"),
    ] {
        assert_eq!(set(&mut options, name, value), BEVEL_INVALID_ARGUMENT);
        assert!(string(bevel_options_log(Some(&options))).contains(reason), "{name:?}");
    }
    let shader = compile(b"#version 300 es\nvoid main() {}", BEVEL_VERTEX, &options);
    assert_eq!(bevel_shader_status(Some(&shader)), BEVEL_REJECTED, "it is still WebGL 1");
}

#[test]
fn a_failure_carries_through_the_later_steps() {
    let options = bevel_options_new(None);
    let shader = compile(b"void main() { \0 }", BEVEL_VERTEX, &options);
    assert!(string(bevel_shader_log(Some(&shader))).starts_with("ERROR: 0:1: "));
    let program = link(Some(&shader), &options);
    assert_eq!(bevel_program_status(Some(&program)), BEVEL_REJECTED);
    assert!(bevel_program_reflection(Some(&program)).is_none());
    let translation = bevel_translate(Some(&program), None);
    assert_eq!(bevel_translation_status(Some(&translation)), BEVEL_INVALID_ARGUMENT);
}

#[test]
fn nulls_and_unknown_stages_are_invalid_arguments() {
    let options = bevel_options_new(None);
    // SAFETY: null is allowed everywhere.
    let (shader, program, count) = unsafe {
        let shader = bevel_compile(null(), 3, BEVEL_VERTEX, None);
        (shader, bevel_link(null(), 2, None), bevel_reflection_count(None, null()))
    };
    let statuses = [
        bevel_shader_status(Some(&shader)),
        bevel_shader_status(Some(&compile(b"", 0x8B32, &options))),
        bevel_shader_status(None),
        bevel_program_status(Some(&program)),
        bevel_program_status(Some(&link(None, &options))),
    ];
    assert_eq!(statuses, [BEVEL_INVALID_ARGUMENT; 5]);
    assert_eq!((count, string(bevel_program_log(None))), (0, String::new()));
}

#[test]
fn a_panic_becomes_a_status() {
    let outcome = Outcome::<()>::of(|| panic!("on purpose"));
    assert_eq!(Outcome::status(Some(&outcome)), BEVEL_INTERNAL_ERROR);
}
