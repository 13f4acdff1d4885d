//! Pruning removes what cannot run, and nothing else.

use bevel_ast::{Node, StmtKind};
use bevel_builtins::Stage;
use pretty_assertions::assert_eq;

use super::{label, nodes, tree};

#[test]
fn only_the_calls_that_can_run_are_left() {
    let cases = [
        ("if (true) a(); else b();", "a"),
        ("if (false) a(); else b();", "b"),
        ("true && a(); false && b();", "a"),
        ("true || a(); false || b();", "b"),
        ("if (some && false) a(); if (some || true) b();", "b"),
        ("if (some && true) a(); if (some || false); else b();", "ab"),
        ("if (a() && false) b();", "ab"),
        ("if (!(some && false)) a(); else b();", "a"),
        ("if (!!(some && false)) a(); else b();", "b"),
        ("switch (1) { case 0: a(); case 1: b(); case 2: b(); break; default: a(); }", "bb"),
        ("switch (3) { case 0: a(); default: b(); break; case 1: a(); }", "b"),
        ("switch (3) { case 0: a(); }", ""),
        ("true ? a() : b();", "a"),
        ("false ? a() : b();", "b"),
        ("while (false) a(); while (some) b(); return;", "b"),
        ("while (true) { a(); break; b(); }", "a"),
        ("for (a(); false;) b();", "a"),
        ("for (; true;) { a(); continue; b(); }", "a"),
        ("do a(); while (false);", "a"),
        ("a(); discard; b();", "a"),
        ("if (some) return; a();", "a"),
        ("if (some) a(); else return; b();", "ab"),
        ("if (some) return; else a(); b();", "ab"),
        ("if (some) return; else discard; a(); bool x = b();", ""),
        ("switch (key) { case 0: break; a(); a(); case 1: b(); break; a(); default: b(); }", "bb"),
    ];
    for (body, expected) in cases {
        let text = format!(
            "uniform bool some; uniform int key; int n;
            bool a() {{ return n++ > 0; }} bool b() {{ return n-- > 0; }} void main() {{ {body} }}"
        );
        let module = tree(Stage::Fragment, &text);
        let call = |node| match node {
            Node::Expr(id) => label(&module, id).strip_suffix("()").map(str::to_owned),
            Node::Stmt(_) => None,
        };
        let calls: String = nodes(&module).into_iter().filter_map(call).collect();
        assert_eq!(calls, expected, "{body}");
    }
}

#[test]
fn a_declaration_keeps_its_scope_and_stays_for_later_cases() {
    // The declarations, and the blocks with that of `main`.
    let cases = [
        ("if (true) int x;", (1, 2)),
        ("for (int x, y; false;);", (2, 2)),
        ("switch (key) { case 0: break; int x; case 1: x = 1; }", (1, 1)),
        ("switch (key) { case 0: break; int x, y; case 1: x = y; }", (2, 1)),
        ("switch (1) { case 0: int x; case 1: x = 1; }", (1, 1)),
        ("return; int x;", (0, 1)),
    ];
    for (body, expected) in cases {
        let module = tree(Stage::Fragment, &format!("uniform int key; void main() {{ {body} }}"));
        let count = |is_counted: fn(StmtKind) -> bool| {
            let counts =
                |node: &Node| matches!(node, &Node::Stmt(id) if is_counted(module[id].kind));
            nodes(&module).into_iter().filter(counts).count()
        };
        let declarations = count(|kind| matches!(kind, StmtKind::Declare(..)));
        let blocks = count(|kind| matches!(kind, StmtKind::Block(_)));
        assert_eq!((declarations, blocks), expected, "{body}");
    }
}

#[test]
fn a_global_stays_if_it_is_used_or_an_output() {
    let text = "uniform int first, idle; int n, unused = 1, used = 2; out vec4 color;
        int get() { return used + first; } int never() { return idle; }
        void main() { n = get(); }";
    let module = tree(Stage::Fragment, text);
    let names: Vec<&str> = (module.globals.iter().map(|&id| &module[id]))
        .filter(|global| global.builtin.is_none())
        .map(|global| module.source_name(global.name))
        .collect();
    assert_eq!(names, ["first", "n", "used", "color"]);
}
