//! The comparison with Mesa, on records of our own.

use bevel::Limits;
use bevel_deqp::browser::Record;
use bevel_deqp::differential;
use bevel_deqp::metal::Settings;
use bevel_deqp::report::Outcome;
use serde_json::json;

const VERTEX: &str = "#version 300 es
    in vec4 a_position;
    in vec3 a_value;
    out vec3 value;
    void main() { gl_Position = vec4(a_position.xy, 0, 1); value = a_value; }";

/// A name that starts with `deqp/` gets a triangle for each pixel.
fn record(name: &str, color: &str) -> Record {
    let fragment = format!(
        "#version 300 es
        precision mediump float;
        uniform sampler2D image;
        layout(std140) uniform Block {{ vec3 tint; float gain; }};
        in vec3 value;
        out vec4 color;
        int calls;
        int next() {{ return ++calls; }}
        int first(int a, int b) {{ return a; }}
        void main() {{ calls = 0; color = {color}; }}"
    );
    let record = json!({"name": name, "api": "webgl2", "vertex": VERTEX, "fragment": fragment, "link_ok": true});
    serde_json::from_value(record).unwrap()
}

pub fn capturing_record() -> Record {
    let feedback = json!({"varyings": ["value", "gl_Position"], "mode": "interleaved"});
    Record {
        feedback: serde_json::from_value(feedback).unwrap(),
        ..record("deqp/#capture", "value.xyzz")
    }
}

pub fn outcome(record: &Record, settings: &Settings) -> String {
    let (results, _) =
        differential::run("own", std::slice::from_ref(record), &Limits::new(), settings).unwrap();
    match &results[0].outcome {
        Outcome::Passed => "passed".to_owned(),
        Outcome::Failed { reason, detail } => format!("failed: {reason}\n{detail}"),
        Outcome::Skipped { reason } => format!("skipped: {reason}"),
    }
}

#[test]
fn right_translations_match() {
    let scattered = record(
        "own/#0",
        "texture(image, value.xy) * gain + vec4(tint * dFdy(value), sin(value.z))",
    );
    for record in [scattered, capturing_record()] {
        assert_eq!(outcome(&record, &Settings::default()), "passed");
    }
}

/// Mesa reads `calls` after `next` has run, which gives a real difference of a chosen size.
#[test]
fn a_small_difference_is_not_excused() {
    let record = record("deqp/#order", "vec4(1.0 + 1e-4 * float(first(calls, next())), value)");
    let outcome = outcome(&record, &Settings::default());
    assert!(outcome.starts_with("failed: it differs from Mesa"), "{outcome}");
}

#[test]
fn undefined_results_do_not_count_as_a_match() {
    let outcome =
        outcome(&record("deqp/#root", "vec4(sqrt(-2.0 - value.x))"), &Settings::default());
    assert_eq!(outcome, "skipped: most of its values are undefined or unstable on Mesa itself");
}
