//! Allocations stand in for speed, since they do not depend on the machine.

use bevel::{CompileOptions, Spec, Stage, TranslateOptions};

/// How many times a whole translation allocates.
fn allocations(source: &str) -> u64 {
    let options = CompileOptions::new().spec(Spec::WebGl2);
    let cost = allocation_counter::measure(|| {
        let shader = bevel::compile(source, Stage::Fragment, &options).unwrap();
        shader.translate(&TranslateOptions::new()).unwrap();
    });
    cost.count_total
}

/// The allocations that each further item costs. `$` in its text stands for its number.
fn per_item(declaration: &str, statement: &str) -> f64 {
    // The first run fills the validator's tables.
    let [_, few, many] = [1, 100, 1100].map(|count| {
        let repeat = |text: &str| -> String {
            (0..count).map(|number| text.replace('$', &number.to_string()) + "\n").collect()
        };
        allocations(&format!(
            "#version 300 es\nprecision highp float; uniform samplerCube cube; in vec4 v; out vec4 c;\n\
             {}void main() {{\n{}}}",
            repeat(declaration),
            repeat(statement)
        ))
    });
    (many - few) as f64 / 1000.0
}

#[test]
fn an_empty_shader_allocates_little() {
    let count = allocations("void main() {}");
    // In a debug build, this includes validating the tree after each pass.
    assert!(count <= 180, "{count} allocations");
}

#[test]
fn tokens_and_nodes_do_not_allocate() {
    let kinds = [
        ("statement", "", "c += v.yzwx * $.5 - max(c, v);", 0.1),
        ("local", "", "vec4 t$ = c * v; if (t$.x > 0.0) c = t$;", 0.3),
        ("macro", "#define M$(x) ((x) * $.5)", "c = M$(c);", 0.1),
        ("cube gradient", "", "c += textureGrad(cube, c.xyz, v.xyz, v.yzw);", 1.1),
        ("uniform", "uniform vec4 u$;", "c += u$;", 2.1),
        ("function", "vec4 f$(vec4 x) { return x * v; }", "c = f$(c);", 5.2),
    ];
    let over: Vec<_> = (kinds.into_iter())
        .map(|(kind, declaration, statement, most)| (kind, per_item(declaration, statement), most))
        .filter(|(_, measured, most)| measured > most)
        .collect();
    assert!(over.is_empty(), "allocations for each item, and the most allowed: {over:?}");
}
