//! Nothing from the source can become code in the MSL.

use bevel::{CompileOptions, Stage, TranslateOptions};

const MARK: &str = "injected";

#[test]
fn comments_pragmas_and_dead_groups_leave_no_trace() {
    let source = "// injected \\\n injected\n/* injected */\n#pragma injected\n#if 0\ninjected\n#endif\nvoid main() {}";
    let source = format!("#version 300 es\n{source}");
    assert!(!crate::accepted("comments", &source).contains(MARK));
}

#[test]
fn a_file_name_stays_inside_its_string() {
    let name = "a\"\n#error injected\r\\??/\u{2028}.frag";
    let shader = bevel::compile(
        "void main() { gl_FragColor = vec4(1); }",
        Stage::Fragment,
        &CompileOptions::new().file_name(name),
    );
    let translation =
        shader.unwrap().translate(&TranslateOptions::new().line_directives(true)).unwrap();
    let text = translation.stages()[0].text();
    let marked: Vec<&str> = text.lines().filter(|line| line.contains(MARK)).collect();
    assert!(!marked.is_empty());
    for line in marked {
        assert_eq!(
            line,
            r##"#line 1 "a\042\012#error injected\015\134\077\077/\342\200\250.frag""##
        );
    }
    metal_sim::check(metal_sim::Source::new(text, Default::default())).unwrap().unwrap();
}

#[test]
fn an_entry_point_name_must_be_an_identifier() {
    let shader = bevel::compile("void main() {}", Stage::Fragment, &CompileOptions::new()).unwrap();
    for name in ["f() {} injected", "", "1st", "main", "float4", "kernel"] {
        let options = TranslateOptions::new().entry_point(Stage::Fragment, name);
        assert!(shader.translate(&options).is_err(), "`{name}` was accepted");
    }
}
