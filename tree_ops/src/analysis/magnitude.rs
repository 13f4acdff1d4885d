//! Bounds on floats, by which a conversion to an integer needs no clamp.

use bevel_ast::{BinaryOp, ExprId, ExprKind, Module, UnaryOp};
use bevel_builtins::{BuiltinFunction as F, BuiltinVariable, Scalar};

const TALLEST_EXAMINED: u16 = 6;
/// Far more pixels than any render target is wide or high.
const WINDOW: f32 = 1_048_576.0;
/// No integer is further from zero.
const INTEGERS: f32 = 4_294_967_296.0;
/// Half of the least float that no `int` holds, which leaves room for any rounding on the way.
const SAFE: f32 = 1_073_741_824.0;

/// Whether every component of a float is a number that an `int` can hold.
pub fn fits_int(module: &Module, id: ExprId) -> bool {
    magnitude(module, id, Shrinking::AsWritten).is_some_and(|most| most <= SAFE)
        && magnitude(module, id, Shrinking::Deferred).is_some()
}

/// When divisors and small factors apply. Fast math may regroup a product so that they come last,
/// and it must not overflow before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shrinking {
    AsWritten,
    Deferred,
}

/// A bound on the absolute values, if none is NaN or past [`INTEGERS`].
fn magnitude(module: &Module, id: ExprId, shrinking: Shrinking) -> Option<f32> {
    let is_deferred = shrinking == Shrinking::Deferred;
    let of = |operand| {
        magnitude(module, operand, shrinking).map(|it| if is_deferred { it.max(1.0) } else { it })
    };
    let found = match module[id].kind {
        // A `half` overflows long before.
        _ if module[id].ty.scalar() != Some(Scalar::Float) || module[id].ty.is_matrix() => {
            return None;
        }
        _ if let Some(scalars) = module.constant_value(id) => {
            // Without their signs, the bits of floats are in the order of their values.
            f32::from_bits(scalars.iter().map(|bits| bits & u32::MAX >> 1).max()?)
        }
        ExprKind::Builtin(F::Clamp, operands) => {
            let &[_, low, high] = &module[operands] else { return None };
            module.constant_id(low).and(module.constant_id(high))?;
            of(low)?.max(of(high)?)
        }
        ExprKind::Builtin(F::Step, _) => 1.0,
        ExprKind::Construct(operands) if let &[only] = &module[operands] => {
            match module[only].ty.scalar()? {
                Scalar::Bool => 1.0,
                Scalar::Int => INTEGERS / 2.0,
                Scalar::Uint => INTEGERS,
                _ if module[id].depth > TALLEST_EXAMINED => return None,
                _ => of(only)?,
            }
        }
        _ if module[id].depth > TALLEST_EXAMINED => return None,
        ExprKind::Swizzle(base, selection) => match module[base].kind {
            ExprKind::Variable(it) if module[it].builtin == Some(BuiltinVariable::FragCoord) => {
                selection.components().iter().all(|&axis| axis < 2).then_some(WINDOW)?
            }
            _ => of(base)?,
        },
        ExprKind::Unary(UnaryOp::Negate, operand) => of(operand)?,
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, left, right) => of(left)? + of(right)?,
        ExprKind::Binary(BinaryOp::Multiply, left, right) => of(left)? * of(right)?,
        ExprKind::Binary(BinaryOp::Divide, left, _) if is_deferred => of(left)?,
        ExprKind::Binary(BinaryOp::Divide, left, right) => of(left)? / least(module, right)?,
        ExprKind::Builtin(F::Mod, operands) => {
            let &[x, y] = &module[operands] else { return None };
            least(module, y)?;
            // The quotient is rounded, so the result can be off by some of the last bits of `x`.
            of(y)? + of(x)? / 1024.0
        }
        ExprKind::Builtin(F::Abs, operands) => of(module[operands][0])?,
        ExprKind::Builtin(F::Floor | F::Ceil | F::Trunc | F::Round | F::RoundEven, operands) => {
            of(module[operands][0])? + 1.0
        }
        _ => return None,
    };
    (found <= INTEGERS).then_some(found)
}

/// The least absolute value of a constant divisor, if dividing by it makes nothing larger.
fn least(module: &Module, divisor: ExprId) -> Option<f32> {
    let bits = module.constant_value(divisor)?.iter().map(|bits| bits & u32::MAX >> 1).min()?;
    magnitude(module, divisor, Shrinking::AsWritten)?;
    Some(f32::from_bits(bits)).filter(|&least| least >= 1.0)
}
