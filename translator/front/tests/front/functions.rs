use bevel_ast::Code;

use crate::setup::*;

#[test]
fn declarations_of_one_function_agree() {
    ES300.accepts(&[
        "int f(int); int f(int b); int f(in int a) { return a; } int f(float) { return 1; }",
    ]);
    ES300.rejects(
        Code::InvalidFunction,
        &[
            "int f(); float f();",
            "void f(int a); void f(out int a) {}",
            "void f(lowp int a); void f(highp int a) {}",
            "void main() { void f(); }",
            "void f(struct S { int a; } s) {}",
        ],
    );
    ES300.rejects(Code::Redeclared, &["void f() {} void f() {}"]);
    ES100.rejects(Code::Unavailable, &["void f(); void f();", "struct S { int a[2]; }; S f();"]);
}

#[test]
fn built_in_functions_keep_their_meaning() {
    let overload = "int sin(int a) { return a; }";
    ES100.accepts(&[overload, "mat2 inverse(mat2 m) { return m; }"]);
    ES100.rejects(Code::Redeclared, &["float sin(float a) { return a; }"]);
    ES300.rejects(Code::Redeclared, &[overload]);
}

#[test]
fn parameters_and_results_have_value_types() {
    ES300.rejects(
        Code::InvalidType,
        &["void f(void a);", "void f(int, void);", "void f(out sampler2D s);", "sampler2D f();"],
    );
}

#[test]
fn main_is_void_and_defined() {
    ES300.rejects(
        Code::InvalidMain,
        &["int main() { return 0; }", "void main(int a) {}", "void main();", "int domain;"],
    );
    ES300.explains("void mainImage(out vec4 c, vec2 p) {}", "Shadertoy");
}

#[test]
fn calls_form_no_cycle() {
    ES300.rejects(
        Code::Recursion,
        &["void main() { main(); }", "void b(); void a() { b(); } void b() { a(); }"],
    );
    ES300.explains("void b(); void a() { b(); } void b() { a(); }", "calls `a`");
    ES300.rejects(Code::UndefinedFunction, &["void f(); void main() { f(); }"]);
    ES300.accepts(&["void unused(); void c() {} void a() { c(); } void main() { a(); c(); a(); }"]);
}

#[test]
fn returns_suit_their_function() {
    ES300.rejects(
        Code::InvalidReturn,
        &["int f() {}", "int f() { return; }", "void f() {} void main() { return f(); }"],
    );
    ES300.explains("float f() { return 1; }", "declared to return `float`");
    ES310.with("EXT_shader_implicit_conversions").accepts(&["float f() { return 1; }"]);
}

#[test]
fn only_browsers_reserve_the_built_ins_of_other_stages() {
    let own = ["float dFdx(float x) { return x; }"];
    ES300.vertex().accepts(&own);
    ES300.rejects(Code::Redeclared, &own);
    WEBGL2.vertex().rejects(Code::Redeclared, &own);
}

#[test]
fn only_browsers_need_a_body_for_what_main_never_reaches() {
    let unreached = "float hook(); float unused() { return hook(); }";
    ES100.accepts(&[unreached]);
    WEBGL1.rejects(Code::UndefinedFunction, &[unreached]);
    ES100.rejects(Code::UndefinedFunction, &[&format!("{unreached} void main() {{ unused(); }}")]);
    ES100
        .with("EXT_shader_non_constant_global_initializers")
        .rejects(Code::UndefinedFunction, &[&format!("{unreached} float x = unused();")]);
}

#[test]
fn the_parameters_of_a_prototype_have_different_names() {
    let repeated = "void f(int a, float b, int a);";
    [ES100, ES300].iter().for_each(|setup| setup.rejects(Code::Redeclared, &[repeated]));
    WEBGL2.accepts(&[repeated]);
    ES300.accepts(&["int a; void f(int a, int, int, int f); void g(int a);"]);
}
