//! The values of constant expressions, and the precision of the others.

use bevel_ast::{Code, Module, StmtKind};
use bevel_builtins::Precision;
use proptest::prelude::*;

use crate::{ES310, Shader};

fn last_expression<T>(
    shader: Shader,
    text: &str,
    inspect: fn(&Module, bevel_ast::ExprId) -> T,
) -> T {
    let compiled = shader.compile(text);
    let module = compiled.module.unwrap_or_else(|| panic!("{text}: {:?}", compiled.diagnostics));
    let last = module.stmts.iter().rev().find_map(|(_, statement)| match statement.kind {
        StmtKind::Expr(expr) => Some(expr),
        _ => None,
    });
    inspect(&module, last.expect("main has a statement"))
}

fn bits(text: &str) -> Vec<u32> {
    last_expression(ES310, text, |module, id| module.constant_value(id).expect("it folds").to_vec())
}

#[test]
fn floats_round_at_each_step() {
    assert_eq!(bits("16777216.0 + 1.0 + 1.0"), [16_777_216f32.to_bits()]);
    assert_eq!(bits("vec2(-0.0, 1.0 / 0.0)"), [0x8000_0000, 0x7f80_0000]);
    assert_eq!(bits("length(vec2(3e30, 0.0))"), [3e30f32.to_bits()]);
    assert_eq!(bits("packHalf2x16(vec2(2049.0, 1e9))"), [0x7c00_6800]);
}

#[test]
fn equality_compares_values_and_not_bits() {
    assert_eq!(bits("S[](S(0.0, 1), S(0.0, 2)) == S[](S(-0.0, 1), S(-0.0, 2))"), [1]);
    assert_eq!(bits("S[](S(0.0, 1), S(0.0, 0)) == S[](S(0.0, 1), S(0.0, 0x80000000))"), [0]);
    assert_eq!(bits("const vec2 nan = vec2(0.0 / 0.0); nan != nan"), [1]);
}

#[test]
fn selections_find_their_part() {
    let table = "const S table[2][2] = S[][](S[](S(1., 2), S(3., 4)), S[](S(5., 6), S(7., 8)));";
    assert_eq!(bits(&format!("{table} ivec2(table[1][0].n, table[0][1].x)")), [6, 3]);
    assert_eq!(bits("ivec3(mat3x2(1, 2, 3, 4, 5, 6)[2].grg)"), [6, 5, 6]);
}

#[test]
fn undefined_integer_operations_warn_and_match_the_generated_code() {
    for (text, value) in [("7 / 0", 7), ("7u % 0u", 0), ("1 << 33", 2), ("4 >> -31", 2)] {
        assert_eq!(bits(text), [value], "{text}");
        let codes: Vec<_> = ES310.compile(text).diagnostics.iter().map(|it| it.code).collect();
        assert_eq!(codes, [Code::UndefinedValue], "{text}");
    }
    assert_eq!(bits("0x80000000 / -1"), [0x8000_0000]);
}

#[test]
fn an_operation_has_the_highest_precision_of_its_operands() {
    use Precision::{High, Low, Medium, None};
    let shader = Shader { declarations: "highp float h; lowp float l; highp int n;", ..ES310 };
    for (text, expected) in [
        ("l * 2.0", Low),
        ("l * f", Medium),
        ("vec2(l, h).x", High),
        ("l = h", Low),
        ("b ? l : f", Medium),
        ("i << n", Medium),
        ("array[n]", Medium),
        ("texture(image, vec2(h))", Low),
        ("floatBitsToInt(l)", High),
        ("float(h < h) + 1.0", None),
    ] {
        assert_eq!(
            last_expression(shader, text, |module, id| module[id].precision),
            expected,
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn integers_wrap_at_32_bits(a: i32, b in 1..i32::MAX, shift in 0..32) {
        let text = format!("const int a = {a:#x}, c = {b}; ivec4(a * c - c, a / c, a >> {shift}, a << {shift})");
        let (a, b) = (i64::from(a), i64::from(b));
        prop_assert_eq!(bits(&text), [a * b - b, a / b, a >> shift, a << shift].map(|wide| wide as u32));
    }
}
