//! Sources in one batch must not affect each other.

use metal_sim::{Source, Target};
use pretty_assertions::assert_eq;

use crate::program;

/// The line of each source's first error.
fn first_errors(texts: &[&str]) -> Vec<Option<u32>> {
    let texts: Vec<_> = texts.iter().map(|text| program(text)).collect();
    let sources: Vec<_> = texts.iter().map(|text| Source::new(text, Target::default())).collect();
    let verdicts = metal_sim::check_all(&sources).unwrap().into_iter();
    verdicts.map(|verdict| Some(verdict.err()?.diagnostics[0].line)).collect()
}

#[test]
fn errors_go_to_their_source_and_physical_line() {
    let texts = [
        "void f() {}",
        "\n#line 90 \"other\"\n/* a\nb */ void f() { nothing; }",
        "void f() {}",
        "void f() { 1 = 2; }",
    ];
    assert_eq!(first_errors(&texts), [None, Some(5), None, Some(2)]);
}

#[test]
fn a_bad_instantiation_fails_every_source_that_shares_it() {
    let texts = ["void f(float2 v) { v %= v; }", "void g(float2 v) { v %= v; }", "void h() {}"];
    assert_eq!(first_errors(&texts), [Some(2), Some(2), None]);
}

#[test]
fn names_and_macros_stay_in_their_source() {
    let texts = [
        "\n#define TWO 2\nstruct S {}; int f() { return TWO; }",
        "int f() { return TWO; }",
        "void f(S s) {}",
    ];
    assert_eq!(first_errors(&texts), [None, Some(2), Some(2)]);
}

#[test]
fn a_source_may_overload_the_library() {
    let overloads = "int2 sign(int2 x) { return x; } void f() { sign(float2(1)); sign(int2(1)); }";
    let clashes = "float sign(float x) { return x; } void f() { sign(1.0); }";
    assert_eq!(first_errors(&[overloads, clashes]), [None, Some(2)]);
}

#[test]
fn a_source_cut_short_anywhere_gets_a_verdict() {
    let whole = "constant int c [[function_constant(0)]]; template <class T> T g(T x) { return x % 2 ? x : c; } \
                 struct O { float4 p [[position]]; }; using P = O; vertex P f(uint i [[vertex_id]]) { return {g(i) * 1.0}; }";
    let prefixes: Vec<_> = (0..=whole.len()).map(|end| &whole[..end]).collect();
    for (prefix, error) in prefixes.iter().zip(first_errors(&prefixes)) {
        let text = prefix.trim_end();
        let is_whole = text.is_empty()
            || text.ends_with(";") && text.matches('{').count() == text.matches('}').count();
        assert!(error.is_some() || is_whole || text.ends_with('}'), "{prefix}");
        assert!(error.is_none() || !is_whole && *prefix != whole, "{prefix}");
    }
}
