use bevel_ast::Code;

use crate::setup::*;

#[test]
fn names_are_declared_once_in_a_scope() {
    ES300.rejects(
        Code::Redeclared,
        &[
            "int a; float a;",
            "struct a { int x; }; int a;",
            "int f; void f() {}",
            "struct S { int a; float a; };",
            "void f(int a) { int a; }",
            "void f(int a, int a) {}",
            "void main() { for (int i = 0; i < 1; i++) { int i; } }",
            "void main() { while (bool b = true) { int b; } }",
            "uniform B { int a; }; int a;",
        ],
    );
    ES100.accepts(&["void f(int a) { int a; }"]);
    WEBGL1.explains("void f(int a) { int a; }", "`--spec gles`");
    ES300.accepts(&["int a; void main() { int a = a; { int a; } if (true) int a; else int a; }"]);
}

#[test]
fn scopes_end() {
    ES300.rejects(
        Code::UndeclaredName,
        &[
            "void main() { int a = a; }",
            "void main() { if (true) int a; else a++; }",
            "void main() { do { bool b; } while (b); }",
            "void main() { for (int i = 0;;) {} i++; }",
            "void main() { switch (1) { case 1: int a; } a++; }",
        ],
    );
}

#[test]
fn gl_names_are_reserved() {
    ES300.rejects(
        Code::ReservedName,
        &[
            "int gl_a;",
            "vec2 gl_PointCoord;",
            "void gl_f() {}",
            "struct S { int gl_a; };",
            "void f(int gl_a);",
        ],
    );
}

#[test]
fn precision_comes_from_the_scope() {
    let bare = ES300.without_precision();
    bare.rejects(
        Code::MissingPrecision,
        &[
            "vec2 a; vec2 b;",
            "float f();",
            "struct S { mat2 m; };",
            "uniform sampler3D s;",
            "void main() { { precision lowp float; } float a; }",
        ],
    );
    bare.accepts(&["uniform sampler2D s; int i; lowp vec2 a = vec2(0);"]);
    bare.vertex().accepts(&["float a;"]);
    ES310.rejects(
        Code::InvalidPrecision,
        &[
            "highp bool b;",
            "precision highp vec2;",
            "precision highp uint;",
            "precision lowp atomic_uint;",
            "highp void f();",
        ],
    );
}

#[test]
fn qualifiers_have_an_order_before_es310() {
    let shuffled = [
        "in flat int a;",
        "highp in float a;",
        "in centroid float a;",
        "void f(in const int a);",
        "out layout(location = 0) vec4 c;",
    ];
    ES300.rejects(Code::QualifierOrder, &shuffled);
    ES310.accepts(&shuffled);
    ES310.rejects(
        Code::QualifierOrder,
        &["flat smooth in float a;", "const const int a = 1;", "lowp highp int a;"],
    );
}

#[test]
fn qualifiers_have_their_places() {
    ES310.rejects(
        Code::MisplacedQualifier,
        &[
            "void main() { uniform int a; }",
            "flat int a;",
            "const uniform int a;",
            "struct S { const int a; };",
            "void f(const out int a);",
            "void f(uniform int a);",
            "const int f();",
            "readonly uniform int a;",
            "buffer int a;",
            "shared int a;",
            "invariant in float a;",
        ],
    );
}

#[test]
fn arrays_have_constant_sizes() {
    ES310.rejects(
        Code::InvalidArraySize,
        &[
            "int a[0];",
            "int a[-1];",
            "int a[1.0];",
            "int n; int a[n];",
            "int a[];",
            "int a[2][];",
            "void f(int a[]);",
            "struct S { int a[]; };",
        ],
    );
    ES310.accepts(&["const int n = 2; int a[n * 2], b[3u], c[][] = int[][](int[](1), int[](2));"]);
    ES310.rejects(
        Code::TypeMismatch,
        &["int a[][2] = int[][](int[](1));", "int a[2] = int[](1);", "int a[] = 1;"],
    );
    ES300.rejects(Code::Unavailable, &["int a[2][2];", "int[2] a[2];"]);
    ES100.rejects(Code::Unavailable, &["int[2] a;", "void main() { int a[2]; int b[2] = a; }"]);
}

#[test]
fn some_types_are_not_for_variables() {
    ES300.rejects(
        Code::InvalidType,
        &["void a;", "sampler2D s;", "struct S { sampler2D s; }; void main() { S s; }"],
    );
    ES310.rejects(
        Code::InvalidStruct,
        &["struct S {};", "struct S { struct T { int a; } t; };", "struct S { atomic_uint c; };"],
    );
}

#[test]
fn constants_and_globals_start_constant() {
    ES300.rejects(
        Code::InvalidInitializer,
        &[
            "const int a;",
            "void main() { int a; const int b = a; int c[b]; }",
            "uniform int a = 1;",
            "uniform int a; int b = a;",
        ],
    );
    ES300
        .with("EXT_shader_non_constant_global_initializers")
        .accepts(&["int f() { return 1; } int b = f();"]);
}
