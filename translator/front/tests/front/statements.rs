use bevel_ast::Code;

use crate::setup::*;

#[track_caller]
fn rejects_in_main(code: Code, bodies: &[&str]) {
    for body in bodies {
        ES300.rejects(code, &[&format!("uniform int i; void main() {{ {body} }}")]);
    }
}

#[test]
fn conditions_are_booleans() {
    rejects_in_main(
        Code::ConditionNotBoolean,
        &[
            "if (1) {}",
            "while (bvec2(true)) {}",
            "do {} while (1.0);",
            "for (; 1;) {}",
            "while (int a = 1) {}",
        ],
    );
}

#[test]
fn jumps_have_something_to_leave() {
    rejects_in_main(
        Code::MisplacedJump,
        &[
            "break;",
            "continue;",
            "switch (i) { default: continue; }",
            "do {} while (false); break;",
        ],
    );
    ES300.vertex().rejects(Code::Unavailable, &["void main() { discard; }"]);
}

#[test]
fn switches() {
    ES300.accepts(&[
        "void main() { switch (1) {} switch (1u) { case 0u: default: ; } }",
        "void main() { for (;;) switch (1) { case 1: switch (2) { case 1: continue; } case 1 + 1: break; } }",
    ]);
    rejects_in_main(
        Code::InvalidSwitch,
        &[
            "case 1: ;",
            "switch (1.0) { case 1: break; }",
            "switch (i) { case 1u: break; }",
            "switch (i) { case i: break; }",
            "switch (i) { case 1: case 1: break; }",
            "switch (i) { default: default: break; }",
            "switch (i) { int a; case 1: break; }",
            "switch (i) { case 1: break; case 2: }",
            "switch (i) { case 1: { case 2: break; } }",
            "switch (i) { case 1: if (true) case 2: break; }",
        ],
    );
}
