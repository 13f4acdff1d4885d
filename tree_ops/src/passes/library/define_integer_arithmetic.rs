//! GLSL's integers wrap, and no operand makes an operator misbehave. In Metal signed overflow is
//! undefined, and so are some divisions, remainders and shifts.
//!
//! ```text
//! a * b + c        int(uint(es_a) * uint(es_b) + uint(es_c))
//! a / b            quotient(es_a, es_b)
//! u << n           es_u << (es_n & 31u)
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, Intrinsic, TypeId, UnaryOp};
use bevel_builtins::Scalar;

use crate::analysis::Range;
use crate::compose::{
    Term, and, binary, bit_and, call, cast, convert, divide, equal, metal, multiply, negate, or,
    subtract,
};
use crate::plan::Guards;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::UpdatesExpanded],
    precedes: &[],
    establishes: Fact::IntegersDefined,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Integers::default());
}

#[derive(Default)]
struct Integers {
    /// By node: whether it may overflow, once that was asked.
    overflows: Vec<Option<bool>>,
}

impl Visitor for Integers {
    const INTEREST: Features = Features::INTEGER_ARITHMETIC;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ty = cx[id].ty;
        match cx[id].kind {
            _ if !ty.is_integer() => {}
            ExprKind::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder), left, right) => {
                guard_division(cx, id, op, left, right);
            }
            ExprKind::Binary(op, value, count) if op.is_shift() => shift(cx, id, op, value, count),
            // The outermost of a run of such operators rewrites them all, with one cast back.
            _ if self.may_overflow(cx, id)
                && !cx.parent().is_some_and(|parent| self.may_overflow(cx, parent)) =>
            {
                let wrapped = self.unsigned(cx, id);
                cx.replace(id, convert(ty, wrapped));
            }
            _ => {}
        }
    }
}

impl Integers {
    fn may_overflow(&mut self, cx: &Context, id: ExprId) -> bool {
        use BinaryOp::{Add, Multiply, Subtract};
        let is_arithmetic = matches!(
            cx[id].kind,
            ExprKind::Binary(Add | Subtract | Multiply, ..) | ExprKind::Unary(UnaryOp::Negate, _)
        );
        if !(is_arithmetic && cx[id].ty.scalar() == Some(Scalar::Int)) {
            return false;
        }
        if self.overflows.is_empty() {
            self.overflows = vec![None; cx.exprs.len()];
        }
        *self.overflows[id.index()].get_or_insert_with(|| !cx.cannot_overflow(id))
    }

    /// A run of operators that may overflow, computed in unsigned integers.
    fn unsigned(&mut self, cx: &mut Context, root: ExprId) -> ExprId {
        cx.rebuild(
            (root, ()),
            |cx, id, (), _| self.may_overflow(cx, id).then_some(()),
            |cx, id, (), operands| match (cx[id].kind, operands) {
                (ExprKind::Binary(op, ..), &[left, right]) => binary(op, left, right).build(cx),
                (ExprKind::Unary(..), &[operand]) => negate(operand).build(cx),
                _ => cast(Scalar::Uint, id).build(cx),
            },
        )
    }
}

fn shift(cx: &mut Context, id: ExprId, op: BinaryOp, value: ExprId, count: ExprId) {
    let ty = cx[id].ty;
    let shifted = if op == BinaryOp::ShiftLeft { ty.with_scalar(Scalar::Uint) } else { ty };
    let Some(scalar) = shifted.scalar() else { return };
    let needs_mask =
        cx.guards(Guards::DEFINED_ARITHMETIC) && !cx.range(count).is_within(Range::new(0, 31));
    let mut count = cast(scalar, count).build(cx);
    if needs_mask {
        count = bit_and(count, cast(scalar, 31)).build(cx);
    }
    cx.replace(id, convert(ty, binary(op, convert(shifted, value), count)));
}

fn guard_division(cx: &mut Context, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
    let (ty, divisors) = (cx[id].ty, cx.range(right));
    let is_defined = match op {
        BinaryOp::Divide => divisors.low > 0 || divisors.high < -1,
        _ => divisors.low > 0 && cx.range(left).low >= 0,
    };
    if is_defined || !cx.guards(Guards::DEFINED_ARITHMETIC) {
        return;
    }
    let name = if op == BinaryOp::Divide { "quotient" } else { "modulo" };
    let helper = cx.helper(name, ([ty, TypeId::VOID], 0), ty, |cx, body| {
        let (a, b) = (body.parameter(cx, "a", ty), body.parameter(cx, "b", ty));
        let is_signed = ty.scalar() == Some(Scalar::Int);
        let mut is_undefined = equal(b, convert(ty, 0)).build(cx);
        if is_signed {
            let overflows = and(equal(a, convert(ty, i32::MIN)), equal(b, convert(ty, -1)));
            is_undefined = or(is_undefined, overflows).build(cx);
        }
        if !is_signed {
            // Some of Apple's drivers divide wrongly when they see a constant dividend.
            let is_zero = body.local(cx, "is_zero", is_undefined);
            let [a, b] = [a, b]
                .map(|operand| metal(Intrinsic::Select, ty, (operand, convert(ty, 1), is_zero)));
            return body.give(cx, binary(op, a, b));
        }
        let divisor = body.local(
            cx,
            "divisor",
            metal(Intrinsic::Select, ty, (b, convert(ty, 1), is_undefined)),
        );
        if op == BinaryOp::Remainder {
            // Metal's `%` is undefined for negative operands.
            body.give(cx, subtract(a, multiply(divide(a, divisor), divisor)));
        } else {
            body.give(cx, binary(op, a, divisor));
        }
    });
    cx.replace(id, call(helper, (convert(ty, left), convert(ty, right))));
}
