//! A global that is indexed at run time stays in memory, and must keep no other there.

use bevel::{Stage, TranslateOptions};
use pretty_assertions::assert_eq;

use crate::es;

/// Each struct of globals or handles with its members, from MSL that the checker accepts.
fn structs(text: &str) -> String {
    let shader = es("320").shader(Stage::Fragment, &format!("flat in int i; out vec4 o; {text}"));
    let translation = shader.translate(&TranslateOptions::new()).unwrap();
    let msl = translation.stages()[0].text();
    let verdict = metal_sim::check(metal_sim::Source::new(msl, Default::default())).unwrap();
    verdict.unwrap_or_else(|rejection| panic!("{msl}\n{rejection}"));
    let describe = |definition: &str| {
        let (name, rest) = definition.split_once(" {")?;
        let members = rest.split_once("};")?.0.split(" es_").skip(1);
        let members: Vec<_> = members.filter_map(|it| Some(it.split_once(';')?.0)).collect();
        let is_ours = ["Globals", "Indexed", "Handles"].iter().any(|own| name.starts_with(own));
        is_ours.then(|| format!("{name}({})", members.join(" ")))
    };
    let mut all: Vec<_> = msl.split("\nstruct ").filter_map(describe).collect();
    all.sort();
    all.join(" ")
}

#[test]
fn an_indexed_global_has_a_struct_of_its_own() {
    let cases = [
        ("float h[8], a, b; void f() { a++; h[i] = a; b++; } @ f();", "Globals(a b) Indexed1(h)"),
        ("float h[8], a; void f() { a++; h[2] = a; } @ f();", "Globals(a h)"),
        ("float h[8], a; void f() { a++; h[2] = a; } @ f(); o.x = h[i];", "Globals(a) Indexed1(h)"),
        (
            "mat4 m; vec4 v, a; void f() { a++; m[i] = a; v[i] = a.x; } @ f();",
            "Globals(a) Indexed1(m) Indexed2(v)",
        ),
        (
            "float h[8], a; void set(inout float x[8]) { x[i]++; } void pass(inout float x[8]) { set(x); }
            void f() { a++; pass(h); } @ f();",
            "Globals(a) Indexed1(h)",
        ),
        (
            "uniform int n; uniform sampler2D all[2], one;
            void f() { o = texture(one, o.xy) + texture(all[n], o.xy); } @ f();",
            "Handles(one) Handles1(all)",
        ),
        (
            "vec4 a, b, c, d, e, g; void f() { g++; a[i] = b[i] = c[i] = d[i] = e[i] = g.x; } @ f();",
            "Globals(g) Indexed1(a) Indexed2(b) Indexed3(c) Indexed4(d e)",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(structs(text), expected, "{text}");
    }
}
