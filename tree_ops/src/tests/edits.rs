use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, StmtId, StmtKind, TypeId};
use pretty_assertions::assert_eq;

use super::{function, postfix, variable, with_context};
use crate::compose::{add, assign, call, negate};
use crate::{Context, Facts, Visitor, validate};

struct Exprs<F>(F);

impl<F: FnMut(&mut Context, ExprId)> Visitor for Exprs<F> {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        self.0(cx, id);
    }
}

const SHADER: &str = "float a, b, c; void main() { c = (a - b) - c; }";

fn edited(edit: impl FnMut(&mut Context, ExprId)) -> String {
    with_context(SHADER, |cx| {
        cx.traverse(&mut Exprs(edit));
        validate(cx, Facts::default()).unwrap();
        postfix(cx)
    })
}

#[test]
fn an_operand_that_is_reused_brings_its_own_edits() {
    let result = edited(|cx, id| {
        if let ExprKind::Binary(BinaryOp::Subtract, left, right) = cx[id].kind {
            cx.replace(id, add(left, negate(right)));
        }
    });
    assert_eq!(result, "c a b unary- + c unary- + =");
}

#[test]
fn a_visitor_sees_the_tree_as_it_was() {
    edited(|cx, id| {
        assert_eq!(postfix(cx), "c a b - c - =");
        if let ExprKind::Binary(_, left, right) = cx[id].kind {
            cx.replace(id, add(left, right));
        }
    });
}

#[test]
fn a_wrap_goes_around_earlier_edits() {
    let result = edited(|cx, id| match cx[id].kind {
        ExprKind::Binary(_, left, right) => cx.replace(id, add(left, right)),
        ExprKind::Assign(_, _, value) => cx.wrap(value, negate),
        _ => {}
    });
    assert_eq!(result, "c a b + c + unary- =");
}

#[test]
fn a_helper_is_built_once_and_the_features_above_its_calls_follow() {
    with_context(SHADER, |cx| {
        cx.traverse(&mut Exprs(|cx: &mut Context, id: ExprId| {
            if let ExprKind::Binary(_, left, _) = cx[id].kind {
                let same = cx.helper("same", ([TypeId::FLOAT; 2], 0), TypeId::FLOAT, |cx, body| {
                    let x = body.parameter(cx, "x", TypeId::FLOAT);
                    body.give(cx, x);
                });
                cx.replace(id, call(same, (left,)));
            }
        }));
        assert_eq!(postfix(cx), "c a same() same() =");
        assert_eq!(cx.definitions, [function(cx, "same"), cx.main()]);
        assert!(cx[cx.body(cx.main())].features.contains(Features::CALLS));
    });
}

#[test]
fn statements_can_be_put_on_both_sides_of_one() {
    struct Surround;
    impl Visitor for Surround {
        const INTEREST: Features = Features::WRITES;

        fn stmt(&mut self, cx: &mut Context, id: StmtId) {
            if let StmtKind::Expr(_) = cx[id].kind {
                let [a, b] = ["a", "b"].map(|name| variable(cx, name));
                let (before, after) = (cx.evaluate(assign(a, b)), cx.evaluate(assign(b, a)));
                cx.surround(id, &[before], &[after]);
            }
        }
    }
    with_context(SHADER, |cx| {
        cx.traverse(&mut Surround);
        assert_eq!(postfix(cx), "a b = c a b - c - = b a =");
    });
}

#[test]
fn analyses_are_kept_until_an_edit() {
    with_context("float a, b; void main() { for (int i = 0; i < 4; i++) b = a; }", |cx| {
        let [a, i] = ["a", "i"].map(|name| variable(cx, name));
        let before = cx.effects();
        assert!(!before.is_written(a) && cx.ranges().is_counter(i));
        cx.traverse(&mut Exprs(|_: &mut Context, _| {}));
        assert!(std::rc::Rc::ptr_eq(&before, &cx.effects()));

        cx.traverse(&mut Exprs(|cx: &mut Context, id: ExprId| match cx[id].kind {
            ExprKind::Assign(_, target, value) => cx.replace(id, assign(value, target)),
            ExprKind::Step(..) => cx.replace(id, assign(i, 0)),
            _ => {}
        }));
        assert!(cx.effects().is_written(a) && !cx.ranges().is_counter(i));
    });
}
