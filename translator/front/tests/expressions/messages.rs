//! The wording of errors in expressions.

use std::fmt::Write;

use crate::{ES100, ES300, Shader};

fn report(shader: Shader, bodies: &[&str]) -> String {
    let mut text = String::new();
    for body in bodies {
        let source = shader.source(body);
        let quote = |span: bevel_ast::Span| &source[span.start as usize..span.end as usize];
        writeln!(text, "{body}").unwrap();
        for it in shader.compile(body).diagnostics {
            writeln!(text, "  {} at `{}`: {}", it.code.id(), quote(it.span), it.message).unwrap();
            it.labels
                .iter()
                .for_each(|(at, label)| _ = writeln!(text, "  `{}`: {label}", quote(*at)));
            it.help.iter().for_each(|help| _ = writeln!(text, "  help: {help}"));
        }
    }
    text
}

#[test]
fn operators() {
    let text = report(
        ES300,
        &[
            "f * 2",
            "i * f",
            "u + 1",
            "f = 1",
            "v3 = v4",
            "v4 = v3",
            "v3 < v3",
            "f % 2.0",
            "f ^ 2.0",
            "m3 * v4",
            "f *= v3",
            "b ? 1 : 0.5",
            "uf = 1.0",
            "v4.xx = v2",
        ],
    );
    insta::assert_snapshot!(text);
}

#[test]
fn selections_and_constructors() {
    let text = report(
        ES300,
        &[
            "v3.w",
            "v4.xyb",
            "f.xxx",
            "s.N",
            "s.size",
            "array[3]",
            "array[f]",
            "array.length",
            "v3.length()",
            "vec4(v3)",
            "vec3(v3, 1.0)",
            "S(1, 2)",
        ],
    );
    insta::assert_snapshot!(text);
}

#[test]
fn calls() {
    let modern = report(
        ES300,
        &[
            "pow(f, 2)",
            "mix(v3, v4, f)",
            "set(v2)",
            "normalise(v3)",
            "lerp(f, f, f)",
            "later()",
            "texture2D(image, v2)",
            "float length = 1.0; length(v3)",
            "textureOffset(image, v2, i2)",
        ],
    );
    let old = report(
        ES100,
        &["texture(image, v2)", "textureLod(image, v2, f)", "fwidth(f)", "max(i, 1)", "i % 2"],
    );
    insta::assert_snapshot!(modern + &old);
}
