//! A variable that counts as filled is not zeroed, so one unset scalar must be enough to prevent it.

use bevel_builtins::Stage;
use pretty_assertions::assert_eq;

use super::{function, tree, variable};
use crate::analysis::{Effects, Fills, Ranges};

/// Whether the function `within` never reads `t` before it writes it.
fn is_filled(text: &str, within: &str) -> bool {
    let module = tree(Stage::Fragment, &format!("int n; {text}"));
    let (effects, ranges) = (Effects::new(&module), Ranges::new(&module));
    let code = module[function(&module, within)].body.unwrap();
    !Fills::new(&module, &effects, &ranges).among(&[variable(&module, "t")], code).is_empty()
}

/// Those of `reads` that find a value after `stores`.
fn readable<'a>(declaration: &str, stores: &str, reads: &'a [String]) -> Vec<&'a str> {
    let finds_value = |read: &&str| {
        is_filled(&format!("{declaration} void main() {{ {stores} n = {read}; }}"), "main")
    };
    reads.iter().map(String::as_str).filter(finds_value).collect()
}

#[test]
fn a_store_sets_its_own_scalars_and_no_others() {
    let declaration = "struct S { int a; ivec3 b[2]; int c; }; S t[2];";
    let members = ["a", "b[0].x", "b[0].y", "b[0].z", "b[1].x", "b[1].y", "b[1].z", "c"];
    let scalars: Vec<String> =
        (0..2).flat_map(|at| members.map(|member| format!("t[{at}].{member}"))).collect();
    for scalar in &scalars {
        assert_eq!(readable(declaration, &format!("{scalar} = 1;"), &scalars), [scalar]);
    }
    let cases: [(&str, &[&str]); 7] = [
        ("t[1].b[1].yz = ivec2(1);", &["t[1].b[1].y", "t[1].b[1].z"]),
        ("t[0].b[1].xy = ivec2(1);", &["t[0].b[1].x", "t[0].b[1].y"]),
        ("t[1].b[0] = ivec3(1);", &["t[1].b[0].x", "t[1].b[0].y", "t[1].b[0].z"]),
        ("t[0].b[0].xz = ivec2(1);", &[]),
        ("t[n].a = 1;", &[]),
        ("t[0].b[n].x = 1;", &[]),
        ("for (int i = 2; i < 3; i++) t[0].b[i].x = 1;", &[]),
    ];
    for (stores, expected) in cases {
        assert_eq!(readable(declaration, stores, &scalars), expected, "{stores}");
    }
}

#[test]
fn an_index_is_computed_as_the_shader_computes_it() {
    let elements: Vec<String> = (0..24).map(|at| format!("t[{at}]")).collect();
    let cases = [
        ("i + 3", Some(10)),
        ("i - 3", Some(4)),
        ("i * 3", Some(21)),
        ("i / 3", Some(2)),
        ("i % 4", Some(3)),
        ("uint(i) + 1u", Some(8)),
        ("i >> 1", None),
        ("i - 8", None),
        ("i + n", None),
        ("int(bool(i))", None),
        ("int(float(i) / 2.0 * 2.0)", None),
        ("(uint(i) - 9u) / 2u + 1u", None),
    ];
    for (index, element) in cases {
        let stores = format!("for (int i = 7; i < 8; i++) t[{index}] = 1;");
        let expected: Vec<&str> = element.iter().map(|&at: &usize| &elements[at][..]).collect();
        assert_eq!(readable("int t[24];", &stores, &elements), expected, "{index}");
    }
}

#[test]
fn only_stores_that_surely_run_first_count() {
    let functions = "int t[2];
        void fill() { t[0] = 1; t[1] = 1; }
        void leave() { t[0] = 1; if (n > 0) return; t[1] = 1; }
        int peek() { return t[1]; }
        int other() { return n; }
        void copy(int from, out int to) { to = from; }
        void bump(inout int x) { x++; }";
    let cases = [
        ("fill();", true),
        ("leave();", false),
        ("peek(); fill();", false),
        ("n = peek(); fill();", false),
        ("t[0] = 1; n = peek(); t[1] = 1;", false),
        ("fill(); n = peek(); peek();", true),
        ("other(); n = other(); fill();", true),
        ("copy(1, t[0]); copy(t[0], t[1]);", true),
        ("copy(t[1], t[0]); t[1] = 1;", false),
        ("copy(t[0], n); t[1] = 1;", false),
        ("bump(t[0]); t[1] = 1;", false),
        ("t[0] = t[1]; t[1] = 1;", false),
        ("copy(1, t[t[1]]); fill();", false),
        ("t[t[1]] = 1; fill();", false),
        ("t[0] = 1; t[0] = 2;", false),
        ("if (t[0] > 0) n++; fill();", false),
        ("if (n > 0) fill(); else fill();", true),
        ("if (n > 0) t[0] = 1; else t[1] = 1;", false),
        ("if (n > 0) { if (n > 1) fill(); else fill(); }", false),
        ("if (n > 0) { if (n > 1) fill(); else fill(); } else fill();", true),
        ("if (n > 0) n++; else fill();", false),
        ("while (n > 0) fill();", false),
        ("switch (n) { case 0: fill(); }", false),
        ("for (int i = 0; i < 2; i++) { if (n > 0) continue; t[i] = 1; }", false),
        ("for (int i = 0; i < 1; i++) for (int j = 0; j < 2; j++) t[j] = 1;", true),
        ("for (int i = 0; i < 1; i++) for (int j = 0; j < 2; j++) t[i] = 1;", false),
        ("for (int i = 0; i < 2000000; i++) t[i % 2] = t[1]; fill();", false),
    ];
    for (body, expected) in cases {
        let text = format!("{functions} void main() {{ {body} n = t[n]; }}");
        assert_eq!(is_filled(&text, "main"), expected, "{body}");
    }
}

#[test]
fn an_out_parameter_is_read_wherever_its_function_returns() {
    let cases = [
        ("t = ivec2(1);", true),
        ("t.x = 1;", false),
        ("t = ivec2(1); if (n > 0) return; n++;", true),
        ("t.x = 1; if (n > 0) return; t.y = 1;", false),
    ];
    for (body, expected) in cases {
        let text = format!("void f(out ivec2 t) {{ {body} }} void main() {{ ivec2 v; f(v); }}");
        assert_eq!(is_filled(&text, "f"), expected, "{body}");
    }
}

#[test]
fn what_is_too_deep_or_too_long_to_follow_counts_as_read() {
    let nested =
        |depth: usize, inner: &str| format!("{}{inner}{}", "{".repeat(depth), "}".repeat(depth));
    let exhausting = "for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++) t[1] = 1;";
    let cases = [
        (nested(10, "t[0] = 1;"), true),
        (nested(30, "t[0] = 1;"), false),
        (nested(30, "n = t[0];") + "t[0] = 1;", false),
        ("if (n > 0) t[0] = 1; else ".repeat(10) + "t[0] = 1;", true),
        ("if (n > 0) t[0] = 1; else ".repeat(30) + "t[0] = 1;", false),
        ("for (int i = 0; i < 1; i++) ".repeat(30) + "t[0] = 1;", false),
        (exhausting.to_owned(), false),
    ];
    for (body, expected) in cases {
        let text = format!("void main() {{ int t[2]; {body} n = t[0]; }}");
        assert_eq!(is_filled(&text, "main"), expected, "{body}");
    }
}
