use bevel_ast::Code;

use crate::setup::*;

#[test]
fn tells_types_from_values_by_scope() {
    ES310.accepts(&[
        "struct S { int a; }; void main() { S[2] x; S[2][3] y; S[] z = S[](S(1)); x[1] = z[0]; }",
        "struct S { int a; }; void main() { { int S[2]; S[1] = 2; } S x; S; S[2]; }",
        "struct S { int a; }; S; S[2] f(S[2], S); void main() { S S = S(1); S.a++; }",
        "void main() { float[2] a[3], b; float[3][2] c = a; float[2] d = b; }",
    ]);
    ES300.rejects(
        Code::WrongKindOfName,
        &[
            "struct S { int a; }; void main() { (S); }",
            "void f(); void main() { f; }",
            "uniform B { int a; }; void main() { B; }",
        ],
    );
    ES300.rejects(Code::UnknownType, &["void main() { int a[2]; a[1] b; }", "int T; T x;"]);
}

#[test]
fn takes_the_rarer_forms() {
    ES300.accepts(&[
        "void f(void) {} void main() { f(void); }",
        "float; const int; struct { int a; }; float, b; struct S { int a; }, s;",
        "void main() { ; for (;;) break; while (bool b = false) {} for (; bool c = true;) break; }",
        "void main() { int a, b; a = b = 1, true ? a, b : a = 2; - - -a++; }",
    ]);
}

#[test]
fn names_what_is_missing() {
    ES300.explains("void main() { int a = 1\n int b; }", "`;` may be missing");
    ES300.explains("void main() { int a = ; }", "expected an expression, found `;`");
    ES300.explains("void main() { int a = (1; }", "expected `)`");
    ES300.explains("void main() { if (true) {", "never closed");
    ES300.explains("void f() { \n void main() {}", "lacks a `}`");
    ES300.explains("float a[2] = {1.0, 2.0};", "no initializer lists");
    ES300.explains("void main() { int a = (int)1.0; }", "write `int(value)`");
    ES300.explains("uniform vec3 1;", "expected a name");
}

#[test]
fn points_at_the_other_version() {
    ES100.explains("layout(location = 0) out vec4 c;", "`#version 300 es`");
    ES100.explains("in vec2 uv;", "write `varying`");
    ES100.explains("uvec2 a;", "`#version 300 es`");
    ES300.explains("void main() { gl_FragColor = vec4(0); }", "declare an output");
    ES100.explains(
        "void main() { gl_FragDepthEXT = 0.0; }",
        "#extension GL_EXT_frag_depth : enable",
    );
    assert_eq!(ES300.errors("varying vec2 uv; void main() { uv; }").len(), 1);
}

#[test]
fn suggests_names() {
    ES300.explains("uniform vec3 colour; void main() { color; color; }", "did you mean `colour`");
    ES300.explains("void main() { gl_fragCoord; }", "did you mean `gl_FragCoord`");
    ES300.explains("flaot a; flaot b;", "did you mean `float`");
    ES300.explains("uniform float3 a;", "`vec3`");
    ES300.explains("layout(loaction = 0) out vec4 c;", "did you mean `location`");
}

#[test]
fn finds_several_syntax_errors_and_nothing_that_follows_from_them() {
    let errors = ES300.errors(
        "struct S { int a int b; } s;
         void f() { int x = ; x++; for (int i = 0 i < 2; i++) {} if (x + ) {} else {} }
         void main() { s.a = 1 }",
    );
    let codes: Vec<_> = errors.iter().map(|error| error.code).collect();
    assert_eq!(codes, [Code::Syntax; 5], "{errors:#?}");
}

#[test]
fn a_stray_semicolon_is_an_error_only_in_browsers() {
    ES300.accepts(&["void main() {};"]);
    WEBGL2.rejects(Code::Syntax, &["void main() {};"]);
}
