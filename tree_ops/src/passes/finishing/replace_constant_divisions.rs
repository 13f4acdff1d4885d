//! Some of Apple's drivers get `/` and `%` on `uint` wrong. By a constant neither is needed, since
//! a shift or a product gives the same, and is what a compiler would make of them.
//!
//! ```text
//! u / 8u           es_u >> 3u
//! u % 3u           modulo_by3(es_u)
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, FunctionId, Intrinsic, Name, TypeId};
use bevel_builtins::Scalar;

use crate::compose::{add, binary, bit_and, call, convert, metal, multiply, subtract};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    // The length of an unsized array is such a quotient.
    requires: &[Fact::IntegersDefined, Fact::BuffersLaidOut],
    precedes: &[],
    establishes: Fact::NoConstantDivisions,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Divisions);
}

struct Divisions;

impl Visitor for Divisions {
    const INTEREST: Features = Features::UNSIGNED_DIVISION;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ty = cx[id].ty;
        let ExprKind::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder), left, right) =
            cx[id].kind
        else {
            return;
        };
        let divisor = match cx.constant_value(right) {
            _ if ty.scalar() != Some(Scalar::Uint) => return,
            Some(&[first @ 1..=u32::MAX, ref rest @ ..]) if rest.iter().all(|&it| it == first) => {
                first
            }
            _ => return,
        };
        let dividend = convert(ty, left);
        match (op, divisor.is_power_of_two()) {
            (BinaryOp::Divide, true) => {
                cx.replace(id, binary(BinaryOp::ShiftRight, dividend, divisor.ilog2()));
            }
            (_, true) => cx.replace(id, bit_and(dividend, divisor - 1)),
            (_, false) => {
                let helper =
                    if op == BinaryOp::Divide { quotient } else { modulo }(cx, ty, divisor);
                cx.replace(id, call(helper, (dividend,)));
            }
        }
    }
}

/// Multiplies by the reciprocal, rounded up to 33 bits. The top bit is added apart.
fn quotient(cx: &mut Context, ty: TypeId, divisor: u32) -> FunctionId {
    cx.helper(Name::generated("quotient_by").numbered(divisor), ([ty; 2], 0), ty, |cx, body| {
        let shift = divisor.ilog2();
        let reciprocal = ((1u128 << (33 + shift)) / u128::from(divisor) + 1) as u32;
        let a = body.parameter(cx, "a", ty);
        let high =
            body.local(cx, "high", metal(Intrinsic::Mulhi, ty, (a, convert(ty, reciprocal))));
        let mean = add(high, binary(BinaryOp::ShiftRight, subtract(a, high), 1u32));
        body.give(cx, binary(BinaryOp::ShiftRight, mean, shift));
    })
}

fn modulo(cx: &mut Context, ty: TypeId, divisor: u32) -> FunctionId {
    let quotient = quotient(cx, ty, divisor);
    cx.helper(Name::generated("modulo_by").numbered(divisor), ([ty; 2], 0), ty, |cx, body| {
        let a = body.parameter(cx, "a", ty);
        body.give(cx, subtract(a, multiply(call(quotient, (a,)), divisor)));
    })
}
