//! `bevel-deqp` as its users run it.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;

const WRONG: &str = r#"
case doubles
    version 300 es
    values {
        input ivec2 in0 = [ ivec2(1, -2) | ivec2(3, 4) ];
        output mat2 out0 = [ mat2(2, 0, 0, -4) | mat2(6, 0, 0, 9) ];
    }
    both ""
        #version 300 es
        precision highp float;
        ${DECLARATIONS}
        void main() {
            ${SETUP}
            out0 = mat2(in0.x, 0, 0, in0.y) * 2.0;
            ${OUTPUT}
        }
    ""
end"#;

const OTHERS: &str = r#"
group outer "A group"
    import "wrong.test"
    case compiles
        expect compile_fail
        both ""
            void main() {}
        ""
    end
    case unknown
        require extension { "GL_NONE_such" } in { vertex }
        both "void main() {}"
    end
end"#;

/// Runs the command in a folder that holds `files`, and gives its status, output and JUnit file.
fn run(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_bevel-deqp"));
    let output =
        command.current_dir(&folder).args(arguments).args(["--junit", "out.xml"]).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (
        output.status.code().unwrap(),
        text,
        fs::read_to_string(folder.path().join("out.xml")).unwrap_or_default(),
    )
}

#[test]
fn a_failure_shows_sources_and_values() {
    let saved_on_windows = format!("\u{feff}{}", WRONG.replace('\n', "\r\n"));
    let (status, text, _) =
        run(&[("wrong.test", &saved_on_windows)], &["wrong.test", "--filter", "*_fragment"]);
    assert_eq!((status, text.lines().last()), (1, Some("0 passed, 1 failed, 0 skipped")));
    let values = "row 2 of 2\nin0 = ivec2(3, 4)\nout0: expected mat2(6.0, 0.0, 0.0, 9.0), got mat2(6.0, 0.0, 0.0, 8.0)";
    for part in [values, "--- fragment GLSL", "--- fragment MSL"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_checkout_is_searched_where_the_es_cases_are() {
    let files = [
        ("data/gles3/shaders/others.test", OTHERS),
        ("data/gles3/shaders/wrong.test", WRONG),
        ("external/vulkancts/data/other.test", "not for us"),
    ];
    let (status, text, junit) = run(&files, &[".", "--on", "verdicts"]);
    assert_eq!((status, text.lines().last()), (1, Some("2 passed, 2 failed, 2 skipped")));
    assert!(
        text.contains("FAILED gles3.others.outer.compiles_vertex: it compiles, but must not"),
        "{text}"
    );
    assert!(junit.contains(r#"name="gles3.others.outer.doubles_vertex"/>"#), "{junit}");
    assert!(junit.contains(r#"<skipped message="needs GL_NONE_such">"#), "{junit}");
}

#[test]
fn bad_input_is_named() {
    let inputs = [
        ("case a\n  expect luck\nend", "a.test:2: `luck` is not a result that a case can expect"),
        ("case a\n  both \"\"\n void main", "a.test:2: the text that starts with \"\" never ends"),
        ("case a values { input vec2 x = vec2(1); }", "a.test:1: a `vec2` has 2 components"),
        ("import \"a.test\"", "groups and imports nest more than 32 deep"),
        ("# nothing", "no case was found"),
    ];
    for (file, message) in inputs {
        let (status, text, _) = run(&[("a.test", file)], &["a.test"]);
        assert!(status == 2 && text.contains(message), "{status}: {text}");
    }
}
