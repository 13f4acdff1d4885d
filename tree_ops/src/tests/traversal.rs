use bevel_ast::{ExprId, Features, FunctionId, Node, Search};
use pretty_assertions::assert_eq;

use super::{label, with_context};
use crate::{Context, Visitor};

/// Writes down what `describe` says of each expression.
struct Log<const INTEREST: u32> {
    describe: fn(&Context, ExprId) -> Option<String>,
    entries: Vec<String>,
}

impl<const INTEREST: u32> Visitor for Log<INTEREST> {
    const INTEREST: Features = Features::from_bits_retain(INTEREST);

    fn enter_function(&mut self, cx: &mut Context, id: FunctionId) {
        self.entries.push(format!("{}:", cx.source_name(cx[id].name)));
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        self.entries.extend((self.describe)(cx, id));
    }
}

fn log<const INTEREST: u32>(
    text: &str,
    describe: fn(&Context, ExprId) -> Option<String>,
) -> String {
    let mut log = Log::<INTEREST> { describe, entries: Vec::new() };
    with_context(text, |cx| cx.traverse(&mut log));
    log.entries.join(" ")
}

const ANY: u32 = Features::ANY.bits();
const CALLS: u32 = Features::CALLS.bits();

#[test]
fn callees_come_first_and_so_do_operands() {
    let text = "float a, b; int n; float f(); void main() {
        for (a = b; a < b; b = a) switch (n) { case 0: a = f() * -b; }
    } float f() { return a + b; }";
    let visited = log::<ANY>(text, |cx, id| Some(label(cx, id)));
    assert_eq!(visited, "f: a b + main: a b = a b < b a = n _ a f() b unary- * =");
}

#[test]
fn subtrees_and_functions_without_the_feature_are_skipped() {
    let text = "float a, b; float f() { return a; } void main() { a = b; b = (a + b) * f(); }";
    assert_eq!(log::<CALLS>(text, |cx, id| Some(label(cx, id))), "main: f() * =");
}

#[test]
fn a_search_finds_globals_and_calls_in_the_order_of_the_text() {
    let text = "float a, b, c, d; int n; float f(float x, float y) { return x; } void main() {
        float local = 1.0;
        if (a < local) b = f(c, d); else if (b < c) { c++; } else d = local < a ? b : c;
        for (a = b; c < d; b = a) switch (n) { case 0: do a--; while (f(local, d) < c); }
    }";
    let found = with_context(text, |cx| {
        let mut names = Vec::new();
        Search::default().list_names(cx, Node::Stmt(cx.body(cx.main())), &mut names);
        names.iter().map(|&id| label(cx, id)).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(found, "a b f() c d b c c d a b c a b c d b a n a f() d c");
}

#[test]
fn a_visitor_knows_the_role_of_an_operand() {
    let text =
        "float a, b, c, d; void f(float x, out float y) {} void main() { f(a, b); c = (a, d); }";
    let places = log::<ANY>(text, |cx, id| cx.is_place().then(|| label(cx, id)));
    assert_eq!(places, "f: main: b c");
    let unused = log::<ANY>(text, |cx, id| cx.is_value_unused(id).then(|| label(cx, id)));
    assert_eq!(unused, "f: main: f() a =");
}

#[test]
fn the_longest_chain_needs_little_stack() {
    let text = format!("float a; void main() {{ a = a{}; }}", " + a".repeat(8000));
    let count = move || log::<ANY>(&text, |_, _| Some(String::new())).len();
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(count);
    assert_eq!(thread.unwrap().join().unwrap(), "main:".len() + 2 * 8000 + 3);
}
