//! The keys of functions, and saved translations.

use bevel::{
    ArgumentBuffers, FeedbackMode, LinkOptions, LoadError, MslVersion, Platform, Stage,
    TranslateOptions, Translation,
};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{es, translate};

const VERTEX: &str = "uniform B { mat4 m; }; in vec4 p; out vec4 v; @ gl_Position = v = m * p;";
const FRAGMENT: &str = "uniform sampler2D s; in vec4 v; out vec4 c; @ c = texture(s, v.xy);";
/// The magic number, the version and the hash.
const HEADER: usize = 8 + 4 + 32;

fn key(translation: &Translation, stage: Stage) -> String {
    translation.reflection().stage(stage).unwrap().key.clone()
}

fn example() -> Translation {
    let link = LinkOptions::new().feedback(["v"], FeedbackMode::Separate);
    let options = TranslateOptions::new().argument_buffers(ArgumentBuffers::Always);
    es("300").linked_with(link).links(VERTEX, FRAGMENT).translate(&options).unwrap()
}

#[test]
fn keys_are_equal_exactly_when_text_and_options_are() {
    let others = [FRAGMENT.to_owned(), FRAGMENT.replace("xy", "yx"), format!("/* */ {FRAGMENT}")];
    let targets = [
        TranslateOptions::new(),
        TranslateOptions::new().msl_version(MslVersion::V2_4),
        TranslateOptions::new().platform(Platform::Ios),
    ];
    let mut functions = Vec::new();
    for (fragment, options) in others.iter().flat_map(|it| targets.iter().map(move |on| (it, on))) {
        let translation = es("300").links(VERTEX, fragment).translate(options).unwrap();
        for msl in translation.stages() {
            let interface = translation.reflection().stage(msl.stage()).unwrap().clone();
            functions.push((interface.key, (msl.text().to_owned(), interface.compile_options)));
        }
    }
    for (one, other) in functions.iter().flat_map(|a| functions.iter().map(move |b| (a, b))) {
        assert_eq!(one.0 == other.0, one.1 == other.1);
    }
    let distinct: std::collections::BTreeSet<_> = functions.iter().map(|it| &it.0).collect();
    assert_eq!(distinct.len(), 9, "one vertex and two fragment functions for each target");
}

#[test]
fn a_key_is_the_hash_that_the_manual_describes() {
    let translation = translate(&es("300").links(VERTEX, FRAGMENT));
    let options = b"\x01\0\x01\0\0\0\0\x002.3\0\0\0\0\0macos\0\0\0\0\0\0\0\0\0\0\0";
    let text = translation.msl(Stage::Vertex).unwrap().text();
    let hash = blake3::keyed_hash(options, text.as_bytes());
    assert_eq!(key(&translation, Stage::Vertex), hash.to_string());
}

#[test]
fn a_translation_comes_back_whole_but_for_its_source() {
    assert_eq!(Translation::load(&example().save()), Ok(example()));
    let program = es("300").links(VERTEX, FRAGMENT);
    let mapped = program.translate(&TranslateOptions::new().source_map(true)).unwrap();
    assert_eq!(Translation::load(&mapped.save()), Ok(translate(&program)));
}

/// The saved example with other JSON, and a hash that fits it.
fn resealed(edit: impl FnOnce(&str) -> String) -> Vec<u8> {
    let bytes = example().save();
    let json = edit(str::from_utf8(&bytes[HEADER..]).unwrap());
    [&bytes[..12], blake3::hash(json.as_bytes()).as_bytes(), json.as_bytes()].concat()
}

#[test]
fn what_a_later_release_saved_is_refused() {
    assert_eq!(Translation::load(&resealed(str::to_owned)), Ok(example()));
    let mut next_version = example().save();
    next_version[8] += 1;
    let new_field = resealed(|json| json.replace("\"sampler_id\"", "\"new\":1,\"sampler_id\""));
    let new_choice = resealed(|json| json.replace("\"macos\"", "\"visionos\""));
    for bytes in [next_version, new_field, new_choice] {
        assert_eq!(Translation::load(&bytes), Err(LoadError::OtherRelease));
    }
}

#[test]
fn every_shortened_form_is_refused() {
    let bytes = example().save();
    for length in 0..bytes.len() {
        let expected = if length < 8 { LoadError::Foreign } else { LoadError::Damaged };
        assert_eq!(Translation::load(&bytes[..length]), Err(expected));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changed_bytes_are_refused(at: Index, removed in 0..3usize, added in prop::collection::vec(any::<u8>(), 0..3)) {
        let original = example().save();
        let (mut bytes, start) = (original.clone(), at.index(original.len() - removed + 1));
        bytes.splice(start..start + removed, added);
        prop_assert_eq!(Translation::load(&bytes).is_ok(), bytes == original);
    }

    #[test]
    fn foreign_bytes_are_refused(bytes: Vec<u8>) {
        prop_assert_eq!(Translation::load(&bytes), Err(LoadError::Foreign));
        prop_assert!(Translation::load(&[&example().save()[..12], &bytes].concat()).is_err());
    }
}
