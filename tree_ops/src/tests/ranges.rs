//! A range that is too narrow drops a clamp or a guard, so each is checked against a run of the loop.

use bevel_ast::{ExprKind, Module, Node, StmtId};
use bevel_builtins::Stage;
use pretty_assertions::assert_eq;

use super::{find, nodes, postfix, tree};
use crate::analysis::{Range, Ranges};

fn program(body: &str) -> Module {
    tree(Stage::Fragment, &format!("int n; void main() {{ {body} }}"))
}

fn innermost_loop(module: &Module) -> StmtId {
    let is_loop = |node| match node {
        Node::Stmt(id) => module[id].kind.loop_body().map(|_| id),
        Node::Expr(_) => None,
    };
    nodes(module).into_iter().find_map(is_loop).unwrap()
}

fn most_turns(text: &str) -> Option<u64> {
    let module = program(text);
    Ranges::new(&module).most_turns(innermost_loop(&module))
}

/// The range of what is assigned to `n`.
fn assigned(module: &Module, in_body: bool) -> Option<Range> {
    let store = find(module, |kind| matches!(kind, ExprKind::Assign(None, ..)));
    let ExprKind::Assign(_, _, value) = module[store].kind else { unreachable!() };
    Ranges::new(module).exact_range(module, value, in_body)
}

fn holds(range: Range, value: i64) -> bool {
    (range.low..=range.high).contains(&value)
}

fn check_loop(first: i64, comparison: &str, bound: i64, step: i64) {
    let update = if first < 0 { format!("-= {}", -step) } else { format!("+= {step}") };
    let text = format!("for (int i = {first}; i {comparison} {bound}; i {update}) n = i;");
    let module = program(&text);
    let towards = if comparison.starts_with('<') { 1 } else { -1 };
    let goes_on = |i: &i64| (bound - i) * towards > 0 || comparison.ends_with('=') && *i == bound;
    if comparison == "<" && first == bound {
        return assert!(!postfix(&module).contains('n'), "{text} is not pruned");
    }
    let (ranges, id) = (Ranges::new(&module), innermost_loop(&module));
    if step.signum() != towards {
        return assert_eq!(ranges.most_turns(id), None, "{text}");
    }
    let seen: Vec<i64> = (0..).map(|turn| first + turn * step).take_while(goes_on).collect();
    assert_eq!(ranges.most_turns(id), Some(seen.len() as u64), "{text}");
    assert_eq!(ranges.schedule(id).unwrap().1.collect::<Vec<_>>(), seen, "{text}");

    let [in_body, anywhere] = [true, false].map(|in_body| assigned(&module, in_body).unwrap());
    assert!(seen.iter().all(|&i| holds(in_body, i) && holds(anywhere, i)), "{text}");
    assert!(holds(anywhere, first + step * seen.len() as i64), "{text}");
    assert!(in_body.is_within(Range::new(first.min(bound), first.max(bound))), "{text}");
}

#[test]
fn a_counter_takes_the_values_that_running_its_loop_gives() {
    for comparison in ["<", "<=", ">", ">="] {
        for (first, bound) in [(0, 7), (-3, 5), (5, -4), (9, 2), (-8, -2), (-2, -8), (4, 4)] {
            for step in [-3, -1, 0, 1, 2] {
                check_loop(first, comparison, bound, step);
            }
        }
    }
}

#[test]
fn a_loop_that_can_wrap_or_stall_has_no_bound() {
    let cases = [
        ("for (int i = 2147483645; i < 2147483647; i++);", Some(2)),
        ("for (int i = 2147483645; i <= 2147483647; i++);", None),
        ("for (int i = -2147483646; i > -2147483648; i--);", Some(2)),
        ("for (int i = -2147483646; i >= -2147483648; i--);", None),
        ("for (uint i = 4294967293u; i < 4294967295u; i++);", Some(2)),
        ("for (uint i = 3u; i > 0u; i--);", Some(3)),
        ("for (uint i = 3u; i >= 0u; i--);", None),
        ("for (uint i = 3u; i > 0u; i -= 2u);", None),
        ("for (int i = 0; i < 4; n++) i--;", None),
        ("for (int i = 0; i < 4; n += 1) i--;", None),
        ("for (int i = 0; n < 4; i++);", None),
        ("for (int i = 0; i < 4; i *= 2);", None),
        ("for (int i = 0; i < 4; i += n);", None),
        ("for (float f = 0.0; f < 1e8; f++);", None),
        ("for (float f = -1e8; f < 0.0; f++);", None),
        ("for (float f = 0.0; f < 1e5; f += 0.001);", None),
        ("for (float f = 0.0; f < 1e-37; f += 1e-38);", None),
        ("for (float f = 0.0; f < float(n); f++);", None),
        ("do n++; while (false);", Some(1)),
        ("do n++; while (true);", None),
        ("for (int i = 0; i != 9; i += 3);", Some(3)),
        ("for (int i = 0; i != 9; i += 2);", None),
        ("for (int i = 0; i != 9; i += 0);", None),
        ("for (int i = 0; i != 9; i -= 3);", None),
        ("for (int i = 9; i != 0; i++);", Some(1 << 32)),
        ("for (int i = 0; i != n; i++);", None),
        ("for (int i = 1; i < 1073741824; i *= 2);", None),
        ("for (int i = 1; i < 1073741823; i *= 2);", Some(32)),
        ("for (int i = 0; i < 9; i <<= 1);", None),
        ("for (int i = 9; i > 0; i >>= 32);", None),
        ("for (int i = 9; i > 0; i /= 1);", None),
        ("for (int i = 9; i > -1; i /= 2);", None),
        ("for (float f = 0.0; f < 9.0; f *= 2.0);", None),
    ];
    for (text, expected) in cases {
        assert_eq!(most_turns(text), expected, "{text}");
    }
}

#[test]
fn a_float_counter_is_allowed_a_few_more_turns() {
    let cases = [("100.0; f < 150.0; f += 0.5", 100), ("-20.0; f >= -420.0; f -= 4.0", 101)];
    for (header, turns) in cases {
        let most = most_turns(&format!("for (float f = {header});")).unwrap();
        assert!((turns + 5..turns + 15).contains(&most), "{header}: {most}");
    }
}

#[test]
fn a_counter_with_a_start_that_varies_has_a_range_and_no_schedule() {
    for (header, turns) in [("n & 3; i < 9; i++", 9), ("n & 7; i >= 2; i--", 6)] {
        let module = program(&format!("for (int i = {header});"));
        let (ranges, id) = (Ranges::new(&module), innermost_loop(&module));
        assert_eq!(ranges.most_turns(id), Some(turns), "{header}");
        assert!(ranges.schedule(id).is_none(), "{header}");
    }
}

#[test]
fn the_range_of_an_operation_holds_each_of_its_results() {
    type Operation = fn(i64, i64) -> Option<i64>;
    let operations: [(&str, Operation); 6] = [
        ("+", i64::checked_add),
        ("-", i64::checked_sub),
        ("*", i64::checked_mul),
        ("/", i64::checked_div),
        ("%", i64::checked_rem),
        ("&", |a, b| Some(a & b)),
    ];
    let spans = [(0, 5), (1, 4), (3, 17), (-6, 2), (-9, -4)];
    let pairs = spans.into_iter().flat_map(|left| spans.map(|right| (left, right)));
    for ((a, b), (c, d)) in pairs {
        for (op, operation) in operations {
            let text = format!(
                "for (int i = {a}; i <= {b}; i++) for (int j = {c}; j <= {d}; j++) n = i {op} j;"
            );
            let is_known = match op {
                "/" | "%" => a >= 0 && c > 0,
                "&" => a >= 0 || c >= 0,
                _ => true,
            };
            let range = assigned(&program(&text), true);
            assert_eq!(range.is_some(), is_known, "{text}");
            let Some(range) = range else { continue };
            let results = (a..=b).flat_map(|i| (c..=d).map(move |j| operation(i, j).unwrap()));
            assert!(results.clone().all(|result| holds(range, result)), "{text}: {range:?}");
            let highest = match op {
                "%" => d - 1,
                "&" if c >= 0 => d,
                "&" => b,
                _ => results.max().unwrap(),
            };
            assert_eq!(range.high, highest, "{text}");
        }
    }
}

#[test]
fn an_operation_that_can_wrap_has_no_range() {
    for (value, is_known) in [
        ("i + 2147483644", true),
        ("i + 2147483645", false),
        ("-2147483645 - i", true),
        ("-2147483646 - i", false),
        ("i * 1000000000", false),
    ] {
        let module = program(&format!("for (int i = 0; i < 4; i++) n = {value};"));
        assert_eq!(assigned(&module, true).is_some(), is_known, "{value}");
    }
}
