use bevel_ast::{Code, Severity};

use crate::setup::*;

fn in_main(body: &str) -> String {
    format!(
        "uniform int n; uniform vec4 u[4]; uniform sampler2D s[2]; int f(out int a) {{ return 1; }} void main() {{ {body} }}"
    )
}

#[test]
fn es100_loops_are_bounded() {
    for body in [
        "while (false) {}",
        "do {} while (false);",
        "int i; for (i = 0; i < 2; i++) {}",
        "for (int i = 0, j = 0; i < 2; i++) {}",
        "for (int i = n; i < 2; i++) {}",
        "for (int i = 0; i < n; i++) {}",
        "for (int i = 0; 2 > i; i++) {}",
        "for (int i = 0; i < 2; i *= 2) {}",
        "for (int i = 0; i < 2;) {}",
        "for (int i = 0; i < 2; i++) { i = 1; }",
        "for (int i = 0; i < 2; i++) { f(i); }",
        "for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) i++;",
    ] {
        let text = in_main(body);
        WEBGL1.rejects(Code::WebGlLoop, &[&text]);
        ES100_ON_WEBGL2.explains(&text, "`--spec gles`");
        [ES100, WEBGL2].iter().for_each(|setup| setup.accepts(&[&text]));
    }
    WEBGL1.accepts(&[&in_main(
        "const float e = 2.0; for (float x = -e; x != e; x += e / 2.0) { float y = x; y++; }",
    )]);
}

#[test]
fn es100_indices_are_bounded() {
    let (uniform, sampler) = (in_main("u[n];"), in_main("texture2D(s[n], vec2(0));"));
    WEBGL1.rejects(Code::WebGlIndex, &[&uniform, &sampler, &in_main("vec2 v; v[n];")]);
    WEBGL1.vertex().accepts(&[&uniform]);
    WEBGL1.vertex().rejects(Code::WebGlIndex, &[&sampler]);
    WEBGL1.accepts(&[&in_main(
        "for (int i = 0; i < 2; i++) { u[i * 2 + 1]; texture2D(s[i], vec2(0)); }",
    )]);
    ES100_ON_WEBGL2.rejects(
        Code::WebGlIndex,
        &[&in_main("for (int i = 0; i < 1; i++) gl_FragData[i].x = 0.0;")],
    );
}

#[test]
fn more_names_are_reserved() {
    let names = ["int webgl_a;", "int _webgl_a;", "int a__b;"];
    WEBGL2.rejects(Code::ReservedByWebGl, &names);
    ES300.accepts(&names);
}

#[test]
fn structs_nest_four_deep() {
    let four = "struct A { int a; }; struct B { A a; }; struct C { B b[2]; }; struct D { C c; };";
    let five = format!("{four} struct E {{ D d; }};");
    WEBGL1.accepts(&[four]);
    WEBGL1.rejects(Code::WebGlStructNesting, &[&five]);
    ES100.accepts(&[&five]);
}

#[test]
fn es100_parameters_and_members_may_have_array_types() {
    let texts = ["void f(vec3[9] c) {}", "struct S { int[2] a; };"];
    WEBGL1.accepts(&texts);
    ES100.rejects(Code::Unavailable, &texts);
    ES100.accepts(&["void f(vec3[9]);"]);
    WEBGL1.rejects(Code::Unavailable, &["vec3[9] c;", "vec3[9] f();"]);
}

#[test]
fn some_layouts_are_left_out() {
    WEBGL2
        .with("EXT_conservative_depth")
        .rejects(Code::WebGlLayout, &["layout(depth_unchanged) out float gl_FragDepth;"]);
    WEBGL2.rejects(
        Code::WebGlLayout,
        &["layout(packed) uniform B { int a; };", "layout(shared) uniform;"],
    );
}

#[test]
fn es100_globals_may_start_from_uniforms() {
    let text = "uniform float u; float a = sin(u); float b = a;";
    let compiled = WEBGL1.compile(text);
    assert!(compiled.module.is_some_and(|module| module.initializers.len() == 2));
    assert_eq!(
        compiled.diagnostics.iter().map(|it| it.severity).collect::<Vec<_>>(),
        [Severity::Warning; 2]
    );
    ES100.explains("uniform float u; float a = u;", "browsers accept this");
    WEBGL1.rejects(
        Code::InvalidInitializer,
        &[
            "varying float v; float a = v;",
            "float f() { return 1.0; } float a = f();",
            "float a; float b = a++;",
        ],
    );
}

#[test]
fn webgl2_takes_no_dynamic_index_into_the_second_blend_source() {
    let text = in_main("for (int i = 0; i < 1; i++) gl_SecondaryFragDataEXT[i].x = 0.0;");
    ES100_ON_WEBGL2.with("EXT_blend_func_extended").rejects(Code::WebGlIndex, &[&text]);
    WEBGL1.with("EXT_blend_func_extended").accepts(&[&text]);
}

#[test]
fn a_thread_holds_only_so_much() {
    let places: [fn(usize) -> String; 5] = [
        |n| format!("vec4 a[{n}];"),
        |n| format!("void main() {{ vec4 a[{n}]; }}"),
        |n| format!("struct S {{ vec4 a[{n}]; }}; void f(S s) {{}}"),
        |n| format!("in vec4 a[{n}];"),
        |n| format!("uniform vec4 u; void main() {{ vec4[]({}u); }}", "u, ".repeat(n - 1)),
    ];
    for place in places {
        WEBGL2.accepts(&[&place(4096)]);
        WEBGL2.rejects(Code::WebGlSize, &[&place(4097)]);
        ES300.accepts(&[&place(4097)]);
    }
    WEBGL1.rejects(Code::WebGlSize, &["vec4 a[4097];"]);
    WEBGL2.accepts(&["uniform vec4 a[4097];"]);
    let many = |count| (0..count).map(|at| format!("vec4 a{at}[4096];")).collect::<String>();
    WEBGL2.accepts(&[&many(256)]);
    WEBGL2.rejects(Code::WebGlSize, &[&many(300)]);
}
