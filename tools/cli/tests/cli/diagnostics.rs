use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;

/// A name that begins with `webgl1` or `webgl2` is checked under that spec.
#[test]
fn common_mistakes() {
    let project = Project::copy_of(&repository().join("tools/cli/tests/cli/mistakes"));
    let report = |name: &String| {
        let spec = name.split('-').next().filter(|first| first.starts_with("webgl"));
        let outcome = project.run(&format!("translate {name} --spec {}", spec.unwrap_or("gles")));
        assert_eq!((outcome.status, &*outcome.stdout), (1, ""), "{name}");
        outcome.stderr
    };
    insta::assert_snapshot!(project.files("").iter().map(report).collect::<String>());
}

#[test]
fn a_link_error_shows_both_files() {
    let project = Project::with(&[
        ("a.vert", "varying vec2 uv;\nvoid main() { uv = vec2(0.0); }\n"),
        ("a.frag", "varying lowp vec3 uv;\nvoid main() { gl_FragColor = uv.xyzz; }\n"),
    ]);
    insta::assert_snapshot!(project.run("link a.vert a.frag -o out").expect(1, "").stderr);
}

#[test]
fn json_has_one_object_for_each_message() {
    let source = "#define A 1\n#define A 2\nvoid main() {}";
    let project = Project::with(&[("a.frag", source)]);
    let outcome = project.run("check a.frag gone.frag --message-format json").expect(2, "");
    let [error, failure] = &json_lines(&outcome.stderr)[..] else { panic!("{outcome:?}") };
    let fields = ["severity", "code", "file", "line", "column", "end_line", "end_column"];
    assert_eq!(
        json!(fields.map(|field| &error[field])),
        json!(["error", "B131", "a.frag", 2, 9, 2, 10])
    );
    assert_eq!(error["labels"][0]["line"], 1);
    assert_eq!(error["rendered"], project.run("check a.frag").stderr);
    assert!(
        failure["code"].is_null() && failure["message"].as_str().unwrap().contains("gone.frag")
    );
}

#[test]
fn gl_follows_line_directives_and_names_files_only_among_many() {
    let project = Project::with(&[("a.frag", "#line 12 3\n#error no"), ("b.frag", WHITE)]);
    let log =
        |files| project.run(&format!("check {files} --message-format gl")).expect(1, "").stderr;
    assert_eq!(log("a.frag"), "ERROR: 3:12: #error no\n");
    assert_eq!(log("a.frag b.frag"), "a.frag\nERROR: 3:12: #error no\n");
}

#[test]
fn a_pipe_gets_no_colour_and_no_control_codes_from_the_source() {
    let project = Project::with(&[("a.frag", "#error \x1b[2J // \x1b[31m")]);
    assert!(!project.run("check a.frag").expect(1, "#error").stderr.contains('\x1b'));
    assert!(project.run("check a.frag --color always").stderr.starts_with('\x1b'));
}

#[test]
fn a_very_long_line_is_shown_near_the_error() {
    let source = format!("void main() {{ {0} oops; {0} }}", "/* \u{e9} */;".repeat(5000));
    let outcome = Project::with(&[("a.frag", &source)]).run("check a.frag");
    let log = outcome.expect(1, "a.frag:1:40016").stderr;
    assert!(log.contains("; oops; ") && log.contains(" ^^^^\n") && log.len() < 500, "{log}");
}
