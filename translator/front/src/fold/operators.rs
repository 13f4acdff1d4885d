//! The operators.

use std::cmp::Ordering;

use bevel_ast::{BinaryOp, Contents, Type, TypeId, Types, UnaryOp};
use bevel_builtins::{Numeric, Scalar};

use super::{Operand, Value};

pub(crate) fn unary(op: UnaryOp, operand: Operand) -> Value {
    Value::from_fn(operand.shape, |index| {
        let bits = operand.at(index);
        match op {
            UnaryOp::Plus => bits,
            UnaryOp::Negate if operand.shape.scalar.is_float() => (-operand.float(index)).to_bits(),
            UnaryOp::Negate => bits.wrapping_neg(),
            UnaryOp::Not => bits ^ 1,
            UnaryOp::Complement => !bits,
        }
    })
}

/// A binary operator. Comparisons work component by component: `==` on whole values is [`equal`].
pub(crate) fn binary(op: BinaryOp, left: Operand, right: Operand, result: Numeric) -> Value {
    let (a, b) = (left.shape, right.shape);
    let has_matrix = a.is_matrix() || b.is_matrix();
    if op == BinaryOp::Multiply && has_matrix && !a.is_scalar() && !b.is_scalar() {
        return product(left, right, result);
    }
    Value::from_fn(result, |index| component(op, a.scalar, left.at(index), right.at(index)))
}

fn product(left: Operand, right: Operand, result: Numeric) -> Value {
    let terms = 0..usize::from(right.shape.rows);
    Value::cells(result, |column, row| {
        let term = |k| match left.shape.is_vector() {
            true => left.float(k) * right.cell(row, k),
            false => left.cell(k, row) * right.cell(column, k),
        };
        terms.clone().map(term).sum()
    })
}

fn component(op: BinaryOp, scalar: Scalar, a: u32, b: u32) -> u32 {
    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    let (is_float, is_signed) = (scalar.is_float(), scalar == Scalar::Int);
    let holds = |test: fn(Ordering) -> bool| order(scalar, a, b).is_some_and(test);
    match op {
        BinaryOp::Add if is_float => (x + y).to_bits(),
        BinaryOp::Subtract if is_float => (x - y).to_bits(),
        BinaryOp::Multiply if is_float => (x * y).to_bits(),
        BinaryOp::Divide if is_float => (x / y).to_bits(),
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Subtract => a.wrapping_sub(b),
        BinaryOp::Multiply => a.wrapping_mul(b),
        // Where there is no quotient, the divisor counts as 1.
        BinaryOp::Divide if is_signed => (a as i32).checked_div(b as i32).map_or(a, |q| q as u32),
        BinaryOp::Divide => a.checked_div(b).unwrap_or(a),
        BinaryOp::Remainder if is_signed => (a as i32).checked_rem(b as i32).unwrap_or(0) as u32,
        BinaryOp::Remainder => a.checked_rem(b).unwrap_or(0),
        BinaryOp::ShiftLeft => a.wrapping_shl(b),
        BinaryOp::ShiftRight if is_signed => (a as i32).wrapping_shr(b) as u32,
        BinaryOp::ShiftRight => a.wrapping_shr(b),
        BinaryOp::Less => holds(Ordering::is_lt).into(),
        BinaryOp::Greater => holds(Ordering::is_gt).into(),
        BinaryOp::LessEqual => holds(Ordering::is_le).into(),
        BinaryOp::GreaterEqual => holds(Ordering::is_ge).into(),
        BinaryOp::Equal => holds(Ordering::is_eq).into(),
        BinaryOp::NotEqual => (!holds(Ordering::is_eq)).into(),
        BinaryOp::BitAnd | BinaryOp::And => a & b,
        BinaryOp::BitXor | BinaryOp::Xor => a ^ b,
        BinaryOp::BitOr | BinaryOp::Or => a | b,
    }
}

pub(super) fn order(scalar: Scalar, a: u32, b: u32) -> Option<Ordering> {
    match scalar {
        Scalar::Float | Scalar::Half => f32::from_bits(a).partial_cmp(&f32::from_bits(b)),
        Scalar::Int => Some((a as i32).cmp(&(b as i32))),
        Scalar::Uint | Scalar::Bool => Some(a.cmp(&b)),
    }
}

/// `==` on two values of any type. Equal bits are neither needed (zeros) nor enough (NaNs).
pub(crate) fn equal(types: &Types, ty: TypeId, left: &[u32], right: &[u32]) -> bool {
    if !types.contents(ty).contains(Contents::FLOAT) {
        return left == right;
    }
    let element = types.innermost(ty);
    let Type::Struct(id) = types.get(element) else {
        return left.iter().zip(right).all(|(&a, &b)| f32::from_bits(a) == f32::from_bits(b));
    };
    let mut start = 0;
    types[id]
        .fields
        .iter()
        .cycle()
        .map_while(|field| {
            let range = start..start + types.components(field.ty) as usize;
            start = range.end;
            (range.start < left.len())
                .then(|| equal(types, field.ty, &left[range.clone()], &right[range]))
        })
        .all(|same| same)
}
