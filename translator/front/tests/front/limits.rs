//! Each limit is reached, and then passed, on a small stack.

use bevel_ast::Code;
use bevel_front::limits::*;

use crate::setup::*;

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

/// `make(within)` is accepted, and `make(beyond)` draws one error.
fn holds(within: usize, beyond: usize, make: impl Fn(usize) -> String + Send + 'static) {
    on_small_stack(move || {
        ES310.accepts(&[&make(within)]);
        ES310.rejects(Code::LimitExceeded, &[&make(beyond)]);
    });
}

fn in_main(body: &str) -> String {
    format!("uniform float u; uniform bool p; uniform int a[2]; void main() {{ float x; {body} }}")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..count).map(line).collect()
}

#[test]
fn nesting() {
    for (open, close) in
        [("{", "}"), ("if (p) {", "}"), ("for (;;)", ""), ("switch (1) { case 1:", "}")]
    {
        let make = move |n: usize| in_main(&format!("{} x++; {}", open.repeat(n), close.repeat(n)));
        holds(MAX_NESTING - 1, MAX_NESTING, make);
        holds(1, 20_000, make);
    }
    for (open, inner, close) in
        [("sin(", "u", ")"), ("u + (u - ", "u", ")"), ("a[", "0", "]"), ("- ", "u", "")]
    {
        holds(MAX_NESTING - 1, 20_000, move |n| {
            in_main(&format!("{}{inner}{};", open.repeat(n), close.repeat(n)))
        });
    }
}

#[test]
fn chains() {
    for link in ["u + ", "x = ", "p ? u : ", "if (p) x++; else "] {
        holds(MAX_TREE_DEPTH - 8, 70_000, move |n| in_main(&format!("{}u;", link.repeat(n))));
    }
    on_small_stack(|| {
        ES310.accepts(&[&in_main(&format!("{}u{};", "(".repeat(50_000), ")".repeat(50_000)))])
    });
}

#[test]
fn browsers_take_shallower_expressions() {
    let sum = |terms: usize| in_main(&format!("{}u;", "u + ".repeat(terms - 1)));
    WEBGL2.accepts(&[&sum(MAX_WEBGL_EXPRESSION_DEPTH)]);
    WEBGL2.rejects(Code::WebGlComplexity, &[&sum(MAX_WEBGL_EXPRESSION_DEPTH + 1)]);
}

#[test]
fn calls_that_fan_out() {
    let make = |n| {
        let chain = lines(n, |at| format!("void f{at}() {{ f{0}(); f{0}(); }}", at - 1));
        format!("void f0() {{}} {chain}")
    };
    holds(MAX_CALL_DEPTH as usize, MAX_CALL_DEPTH as usize + 1, make);
    holds(1, 10_000, make);
}

#[test]
fn structs_that_double() {
    holds(13, 200, |n| {
        format!(
            "struct S0 {{ int a; }}; {}",
            lines(n, |at| format!("struct S{at} {{ S{} a, b; }};", at - 1))
        )
    });
    holds(MAX_TYPE_DEPTH / 2, MAX_TYPE_DEPTH / 2 + 1, |n| {
        let structs = lines(n, |at| format!("struct S{at} {{ S{} a[1]; }};", at - 1));
        format!("struct S0 {{ int a[1]; }}; {structs}")
    });
    holds(MAX_TYPE_DEPTH, MAX_TYPE_DEPTH + 1, |n| {
        format!(
            "struct S0 {{ int a; }}; {}",
            lines(n, |at| format!("struct S{at} {{ S{} a; }};", at - 1))
        )
    });
}

#[test]
fn sizes() {
    let (variable, any) = (MAX_VARIABLE_SCALARS as usize, MAX_TYPE_SCALARS as usize);
    holds(variable, variable + 1, |n| format!("float a[{n}];"));
    holds(any / 4, 1 << 30, |n| format!("buffer B {{ vec4 a[{n}]; }};"));
    holds(any / variable, 5000, move |n| {
        format!("float a[{variable}]; void main() {{ float[][]({}a); }}", "a, ".repeat(n - 1))
    });
    holds(MAX_TYPE_DEPTH, 10_000, |n| format!("int a{};", "[1]".repeat(n)));
}

#[test]
fn signatures() {
    holds(MAX_PARAMETERS, MAX_PARAMETERS + 1, |n| format!("void f({}int);", "int, ".repeat(n - 1)));
    holds(MAX_OVERLOADS, 5000, |n| lines(n + 1, |at| format!("void f(int[{at}]);")));
}

#[test]
fn qualifiers() {
    holds(MAX_QUALIFIERS - 2, MAX_QUALIFIERS, |n| {
        format!("layout({}std140) uniform B {{ int a; }};", "packed, ".repeat(n - 1))
    });
}

#[test]
fn tokens() {
    holds(MAX_TOKENS - 100, MAX_TOKENS, |n| in_main(&";".repeat(n)));
}

#[test]
fn wide_structs() {
    let members = lines(200, |at| format!("ivec2 m{at};"));
    let values = lines(200, |at| format!("ivec2({at}, -{at}), "));
    let text = format!("struct S {{ {members} bool last; }}; const S s = S({values}true);");
    ES310.accepts(&[&format!("{text} int a[s.last && s.m150 == ivec2(150, -150) ? 1 : -1];")]);
    ES310.rejects(Code::NoSuchField, &[&format!("{text} const ivec2 a = s.m200;")]);
}

#[test]
fn diagnostics() {
    let errors = ES310.errors(&in_main(&"x = true;".repeat(5000)));
    assert_eq!(errors.len(), MAX_DIAGNOSTICS + 1);
    assert_eq!(errors[MAX_DIAGNOSTICS].code, Code::LimitExceeded);
    assert_eq!(ES310.errors(&in_main(&"x = ;".repeat(5000))).len(), MAX_SYNTAX_ERRORS + 1);
}
