//! The comparison with Mesa, on records of our own.

use bevel::Limits;
use bevel_deqp::browser::Record;
use bevel_deqp::differential;
use bevel_deqp::mesa::Isolated;
use bevel_deqp::metal::Settings;
use bevel_deqp::report::{CaseResult, Outcome};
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
    let mesa = Isolated::new(env!("CARGO_BIN_EXE_bevel-deqp"));
    outcomes(std::slice::from_ref(record), settings, &mesa).remove(0)
}

fn outcomes(records: &[Record], settings: &Settings, mesa: &Isolated) -> Vec<String> {
    let (results, _) = differential::run("own", records, &Limits::new(), settings, mesa).unwrap();
    results.iter().map(describe).collect()
}

fn describe(result: &CaseResult) -> String {
    match &result.outcome {
        Outcome::Passed => result.proviso.clone().unwrap_or("passed".to_owned()),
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

#[test]
fn what_only_an_open_operation_explains_passes_with_a_proviso() {
    let level = "vec4(textureSize(image, 1 + int(gain > 0.0)), value.xy)";
    assert_eq!(
        outcome(&record("own/#size", level), &Settings::default()),
        "equal once both sides avoid the size of a level that does not exist"
    );
    let in_cells = outcome(&record("deqp/#size", level), &Settings::default());
    assert!(in_cells.starts_with("failed: it differs from Mesa"), "{in_cells}");
}

#[test]
fn an_open_operation_excuses_no_other_difference() {
    let wrong = "vec4(1.0 + 1e-3 * float(first(calls, next())), textureSize(image, 2), \
        fract(value.x * 1e3) + pow(value.y, 2.0) + acos(value.z / 8.0))";
    let outcome = outcome(&record("own/#both", wrong), &Settings::default());
    assert!(outcome.starts_with("failed: it differs from Mesa"), "{outcome}");
}

#[test]
fn a_crash_of_mesa_fails_one_case() {
    let folder = tempfile::tempdir().unwrap();
    // Its first process says that it has started, and dies at the first question.
    let script = format!(
        "if mkdir \"$0.crashed\" 2>/dev/null; then
            printf '\\001\\0\\0\\0\\0\\0\\0\\0\\0'; head -c 1 >/dev/null; ulimit -c 0; kill -SEGV $$
        fi
        exec '{}' \"$@\"",
        env!("CARGO_BIN_EXE_bevel-deqp")
    );
    let mesa = Isolated::new(super::stand_in(folder.path(), "worker", &script));
    let records = ["deqp/#a", "deqp/#b", "deqp/#c"].map(|name| record(name, "value.xyzz"));
    let mut outcomes = outcomes(&records, &Settings::default(), &mesa);
    outcomes.sort();
    assert_eq!(outcomes[1..], ["passed", "passed"]);
    assert!(
        outcomes[0].starts_with("failed: Mesa fails on it\nits process ended: signal: 11"),
        "{outcomes:?}"
    );
}
