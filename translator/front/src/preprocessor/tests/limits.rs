use super::*;
use crate::limits::*;

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn doubling_macros_are_refused() {
    let levels: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    fails(&format!("#define M0\n{levels}M39"), Code::LimitExceeded);
    fails(
        &format!("#define D(x) x x\n{}a{}", "D(".repeat(40), ")".repeat(40)),
        Code::LimitExceeded,
    );
}

#[test]
fn nesting_is_bounded_before_the_stack_is() {
    on_a_small_stack(|| {
        let calls = |n| format!("#define F(x) x\n{}a{}", "F(".repeat(n), ")".repeat(n));
        gives(&calls(MAX_MACRO_NESTING), "a");
        fails(&calls(MAX_MACRO_NESTING + 1), Code::LimitExceeded);
        let parens = |n| format!("#if {}1{}\na\n#endif", "(".repeat(n), ")".repeat(n));
        gives(&parens(MAX_CONDITION_NESTING - 1), "a");
        fails(&parens(MAX_CONDITION_NESTING), Code::LimitExceeded);
        fails(&"#if 1\n".repeat(MAX_CONDITIONAL_DEPTH + 1), Code::LimitExceeded);
    });
}

#[test]
fn long_chains_need_no_stack() {
    on_a_small_stack(|| {
        let chain: String = (1..20_000).map(|n| format!("#define M{n} M{}\n", n - 1)).collect();
        gives(&format!("{chain}M19999"), "M0");
        gives(&format!("#if 0\n{}#else\na\n#endif", "#elif 0\n".repeat(20_000)), "a");
        gives(&format!("#if 1{}\na\n#endif", "+1".repeat(20_000)), "a");
    });
}

#[test]
fn a_huge_source_is_refused() {
    fails(&" ".repeat(MAX_SOURCE_BYTES + 1), Code::LimitExceeded);
}

#[test]
fn an_error_is_not_lost_among_warnings() {
    let output = run(&format!("{} 1.0f 2.0f", "9999999999 ".repeat(1000)));
    assert_eq!(output.diagnostics.len(), MAX_PREPROCESSOR_DIAGNOSTICS + 1);
    assert_eq!(codes(&output, Severity::Error), [Code::InvalidNumber]);
}

#[test]
fn no_token_is_long_enough_to_make_its_uses_slow() {
    fails(&format!("#define N {}\na", "a".repeat(MAX_TOKEN_LENGTH + 1)), Code::TokenTooLong);
    fails(&format!("#define N 0.{}\na", "9".repeat(MAX_TOKEN_LENGTH)), Code::TokenTooLong);
    fails(&format!("#line 1 \"{}\"\na", "a".repeat(MAX_QUOTED_LENGTH)), Code::TokenTooLong);
}

#[test]
fn a_guarded_file_is_counted_once() {
    let source = "#include \"h\"\n".repeat(100);
    let body = format!("#define H\n#if 1\n#else\n#endif\na // {}\n", "x".repeat(100 << 10));
    for opening in ["#ifndef H", "\u{feff}// why\n#if !defined(H) // so", "# if ! defined H"] {
        let output = with_files(&source, &[("h", &format!("{opening}\n{body}#endif /* H */\n\n"))]);
        assert_eq!((spelled(&output), output.source_map.files().len()), ("a".into(), 2));
        assert_eq!(output.diagnostics, []);
    }
}

#[test]
fn what_a_guard_does_not_cover_is_read_again() {
    let thrice = "#include \"h\"\n#include \"h\"\n#undef H\n#include \"h\"\n";
    for (text, expected) in [
        ("#ifndef H\n#define H\na\n#endif", "a a"),
        ("#ifndef H\n#define H\na\n#endif\nb", "a b b a b"),
        ("b\n#ifndef H\n#define H\na\n#endif", "b a b b a"),
        ("#ifndef H\n#define H\na\n#else\nb\n#endif", "a b a"),
        ("#if !defined(H) || 1\n#define H\na\n#endif", "a a a"),
        ("#ifndef H\n#define H\n#endif\n#ifdef H\nb\n#endif", "b b b"),
    ] {
        assert_eq!(spelled(&with_files(thrice, &[("h", text)])), expected, "{text}");
    }
}

#[test]
fn tokens_are_counted_as_they_come() {
    let output = run(&";".repeat(4 * MAX_TOKENS));
    assert_eq!(codes(&output, Severity::Error), [Code::LimitExceeded]);
    assert!(output.tokens.len() < MAX_TOKENS + MAX_TOKENS / 10);
}
