//! In Metal `==` on vectors gives a vector, matrices, arrays and structs have none, and `^^` is
//! missing.
//!
//! ```text
//! u != v           metal::any(es_u != es_v)
//! s == t           are_equal(es_s, es_t)
//! p ^^ q           es_p != es_q
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, FunctionId, Intrinsic, Length, TypeId};

use crate::compose::{Term, call, equal, field, index, metal, not, not_equal};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::AnyOperandOrder],
    precedes: &[],
    establishes: Fact::ScalarEquality,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Equality);
}

struct Equality;

impl Visitor for Equality {
    const INTEREST: Features = Features::EQUALITY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let kind = cx[id].kind;
        if let ExprKind::Binary(op, left, right) = kind
            && cx.own_features(kind, cx[id].ty).contains(Features::EQUALITY)
        {
            let test =
                if op == BinaryOp::Equal { same(cx, left, right) } else { differ(cx, left, right) };
            cx.replace(id, test);
        }
    }
}

fn same(cx: &mut Context, a: ExprId, b: ExprId) -> ExprId {
    match cx[a].ty {
        ty if ty.is_scalar() => equal(a, b).build(cx),
        ty if ty.is_vector() => metal(Intrinsic::All, TypeId::BOOL, (equal(a, b),)).build(cx),
        ty => call(comparison(cx, ty), (a, b)).build(cx),
    }
}

fn differ(cx: &mut Context, a: ExprId, b: ExprId) -> ExprId {
    match cx[a].ty {
        ty if ty.is_scalar() => not_equal(a, b).build(cx),
        ty if ty.is_vector() => metal(Intrinsic::Any, TypeId::BOOL, (not_equal(a, b),)).build(cx),
        ty => not(call(comparison(cx, ty), (a, b))).build(cx),
    }
}

/// Compares part by part, since bytes would include padding and the sign of zero.
fn comparison(cx: &mut Context, ty: TypeId) -> FunctionId {
    cx.helper("are_equal", ([ty, TypeId::VOID], 0), TypeId::BOOL, |cx, body| {
        let (a, b) = (body.parameter(cx, "a", ty), body.parameter(cx, "b", ty));
        if let Some((_, Length::Fixed(count))) = cx.types.elements(ty) {
            body.repeat(cx, count, |cx, body, i| {
                let (a, b) = (index(a, i).build(cx), index(b, i).build(cx));
                let differs = differ(cx, a, b);
                body.when(cx, differs, |cx, body| body.give(cx, false));
            });
        }
        for number in 0..cx.types.as_struct(ty).map_or(0, |whole| whole.fields.len() as u32) {
            let (a, b) = (field(a, number).build(cx), field(b, number).build(cx));
            let differs = differ(cx, a, b);
            body.when(cx, differs, |cx, body| body.give(cx, false));
        }
        body.give(cx, true);
    })
}
