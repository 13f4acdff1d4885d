//! Bounds on floats, by which a conversion to an integer needs no clamp.

use bevel_ast::{BinaryOp, ExprId, ExprKind, Module, UnaryOp};
use bevel_builtins::{BuiltinFunction as F, BuiltinVariable, Scalar};

const TALLEST_EXAMINED: u16 = 6;
/// Far more pixels than any render target is wide or high.
const WINDOW: f32 = 1_048_576.0;
/// Half of the least float that no `int` holds, which leaves room for any rounding on the way.
const SAFE: f32 = 1_073_741_824.0;

/// Whether every component of a float is a number that an `int` can hold.
pub fn fits_int(module: &Module, id: ExprId) -> bool {
    magnitude(module, id).is_some()
}

/// A bound on the absolute values, if none is NaN or past [`SAFE`].
fn magnitude(module: &Module, id: ExprId) -> Option<f32> {
    let of = |operand| magnitude(module, operand);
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
        ExprKind::Builtin(F::Floor | F::Ceil | F::Trunc | F::Round | F::RoundEven, operands) => {
            of(module[operands][0])? + 1.0
        }
        _ => return None,
    };
    (found <= SAFE).then_some(found)
}
