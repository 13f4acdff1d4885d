//! The names that transform feedback takes, and where it puts each.

use bevel::{FeedbackMode, LinkOptions};

use crate::{Setup, assert_compiles, es, translate, webgl};

const VERTEX: &str = "struct S { float a; vec2 b; }; out vec3 v; out mat2 m[2]; out S s;";

fn capturing(setup: Setup, names: &[&str], mode: FeedbackMode) -> Setup {
    setup.linked_with(LinkOptions::new().feedback(names.iter().copied(), mode))
}

#[test]
fn captures_are_packed_tightly_or_each_in_its_own_buffer() {
    let layout = |mode| {
        let setup = capturing(es("300"), &["v", "m[1]", "s.b", "gl_Position"], mode);
        let translation = translate(&setup.links(VERTEX, ""));
        assert_compiles(&translation);
        let reflection = translation.reflection().clone();
        let (varyings, stage) = (reflection.feedback.unwrap().varyings, reflection.vertex.unwrap());
        assert_eq!(stage.discard_entry_point.unwrap(), "vertex_main_discard");
        let places: Vec<_> = varyings.iter().map(|one| (one.buffer, one.offset)).collect();
        (
            places,
            stage.feedback_buffers.iter().map(|one| (one.slot, one.stride)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        layout(FeedbackMode::Interleaved),
        (vec![(0, 0), (0, 12), (0, 28), (0, 36)], vec![(28, 52)])
    );
    assert_eq!(
        layout(FeedbackMode::Separate),
        (vec![(0, 0), (1, 0), (2, 0), (3, 0)], vec![(28, 12), (27, 16), (26, 8), (25, 16)])
    );
}

#[test]
fn members_of_blocks_are_named_as_gl_names_them() {
    let vertex = "out A { float x; } instance; out B { float y; };";
    let setup = |name| capturing(es("320"), &[name], FeedbackMode::Interleaved);
    setup("A.x").links(vertex, "");
    setup("y").links(vertex, "");
    setup("instance.x").refuses(vertex, "", "no such output");
}

#[test]
fn each_bad_name_says_what_is_wrong() {
    for (names, reason) in [
        (&["w"][..], "no such output"),
        (&["v", "v"], "already captured"),
        (&["m", "m[0]"], "already captured"),
        (&["m[2]"], "out of range"),
        (&["m[x]"], "malformed"),
        (&["m[+1]"], "malformed"),
        (&["m[01]"], "malformed"),
        (&["v[0]"], "only an array"),
        (&["s"], "name each member"),
        (&["s.c"], "no such member"),
    ] {
        capturing(es("300"), names, FeedbackMode::Interleaved).refuses(VERTEX, "", reason);
    }
}

#[test]
fn webgl_does_not_capture_arrays() {
    for name in ["m", "m[0]"] {
        capturing(webgl("300"), &[name], FeedbackMode::Interleaved).refuses(VERTEX, "", "arrays");
    }
}

#[test]
fn each_mode_has_its_limits() {
    for (limit, value, mode) in [
        ("MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS", 11, FeedbackMode::Interleaved),
        ("MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS", 8, FeedbackMode::Separate),
        ("MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", 2, FeedbackMode::Separate),
    ] {
        capturing(es("300").limit(limit, value), &["v", "m"], mode).links(VERTEX, "");
        capturing(es("300").limit(limit, value - 1), &["v", "m"], mode).refuses(VERTEX, "", limit);
    }
}
