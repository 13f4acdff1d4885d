//! The built-in functions, and those among them that work component by component.

use std::cmp::Ordering;

use bevel_ast::BinaryOp;
use bevel_builtins::{BuiltinFunction as F, Numeric, Scalar};

use super::operators::{binary, order};
use super::{Operand, Value, geometry, packing};

/// The value of a call, unless the function cannot be part of a constant expression.
pub(crate) fn builtin(function: F, arguments: &[Operand], result: Numeric) -> Option<Value> {
    let argument = |index: usize| arguments.get(index).copied().unwrap_or(Operand::NONE);
    let (x, y, z, w) = (argument(0), argument(1), argument(2), argument(3));
    let scalar = x.shape.scalar;
    let bits = |of: &dyn Fn(usize) -> u32| Value::from_fn(result, of);
    let floats = |of: &dyn Fn(f32, f32, f32) -> f32| {
        Value::floats(result, |i| of(x.float(i), y.float(i), z.float(i)))
    };
    // Double precision makes the rounded result the same with any maths library.
    let precise = |of: fn(f64, f64) -> f64| floats(&|x, y, _| of(x.into(), y.into()) as f32);
    Some(match function {
        F::Atan if arguments.len() == 2 => precise(f64::atan2),
        F::Pow => precise(f64::powf),
        F::Abs if scalar == Scalar::Int => bits(&|i| (x.at(i) as i32).unsigned_abs()),
        F::Sign if scalar == Scalar::Int => bits(&|i| (x.at(i) as i32).signum() as u32),
        F::Mod => floats(&|x, y, _| x - y * (x / y).floor()),
        F::Min => bits(&|i| extreme(Ordering::Less, scalar, x.at(i), y.at(i))),
        F::Max => bits(&|i| extreme(Ordering::Greater, scalar, x.at(i), y.at(i))),
        F::Clamp => bits(&|i| {
            let raised = extreme(Ordering::Greater, scalar, x.at(i), y.at(i));
            extreme(Ordering::Less, scalar, raised, z.at(i))
        }),
        F::Mix if z.shape.scalar == Scalar::Bool => {
            bits(&|i| if z.at(i) == 0 { x.at(i) } else { y.at(i) })
        }
        F::Mix => floats(&|x, y, a| x * (1.0 - a) + y * a),
        F::Step => floats(&|edge, x, _| if x < edge { 0.0 } else { 1.0 }),
        F::SmoothStep => floats(&|low, high, x| {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }),
        F::Fma => floats(&f32::mul_add),
        F::Ldexp => Value::floats(result, |i| {
            let exponent = (y.at(i) as i32).clamp(-400, 400);
            (f64::from(x.float(i)) * 2f64.powi(exponent)) as f32
        }),
        F::IsNan => bits(&|i| x.float(i).is_nan().into()),
        F::IsInf => bits(&|i| x.float(i).is_infinite().into()),
        F::FloatBitsToInt | F::FloatBitsToUint | F::IntBitsToFloat | F::UintBitsToFloat => {
            bits(&|i| x.at(i))
        }
        F::MatrixCompMult => floats(&|x, y, _| x * y),
        F::LessThan => binary(BinaryOp::Less, x, y, result),
        F::LessThanEqual => binary(BinaryOp::LessEqual, x, y, result),
        F::GreaterThan => binary(BinaryOp::Greater, x, y, result),
        F::GreaterThanEqual => binary(BinaryOp::GreaterEqual, x, y, result),
        F::Equal => binary(BinaryOp::Equal, x, y, result),
        F::NotEqual => binary(BinaryOp::NotEqual, x, y, result),
        F::Any => bits(&|_| x.bits.contains(&1).into()),
        F::All => bits(&|_| (!x.bits.contains(&0)).into()),
        F::Not => bits(&|i| x.at(i) ^ 1),
        F::BitfieldExtract => bits(&|i| extract(scalar, x.at(i), y.at(0), z.at(0))),
        F::BitfieldInsert => bits(&|i| {
            let mask = low_bits(w.at(0)).unbounded_shl(z.at(0));
            x.at(i) & !mask | y.at(i).unbounded_shl(z.at(0)) & mask
        }),
        F::BitfieldReverse => bits(&|i| x.at(i).reverse_bits()),
        F::BitCount => bits(&|i| x.at(i).count_ones()),
        F::FindLsb => bits(&|i| if x.at(i) == 0 { !0 } else { x.at(i).trailing_zeros() }),
        F::FindMsb => bits(&|i| {
            let is_negative = scalar == Scalar::Int && (x.at(i) as i32) < 0;
            31u32.wrapping_sub((if is_negative { !x.at(i) } else { x.at(i) }).leading_zeros())
        }),
        _ => match of_one_float(function) {
            Some(of) => floats(&|x, _, _| of(x.into()) as f32),
            None => geometry::builtin(function, [x, y, z], result)
                .or_else(|| packing::builtin(function, x, result))?,
        },
    })
}

fn of_one_float(function: F) -> Option<fn(f64) -> f64> {
    Some(match function {
        F::Radians => f64::to_radians,
        F::Degrees => f64::to_degrees,
        F::Sin => f64::sin,
        F::Cos => f64::cos,
        F::Tan => f64::tan,
        F::Asin => f64::asin,
        F::Acos => f64::acos,
        F::Atan => f64::atan,
        F::Sinh => f64::sinh,
        F::Cosh => f64::cosh,
        F::Tanh => f64::tanh,
        F::Asinh => f64::asinh,
        F::Acosh => f64::acosh,
        F::Atanh => f64::atanh,
        F::Exp => f64::exp,
        F::Log => f64::ln,
        F::Exp2 => f64::exp2,
        F::Log2 => f64::log2,
        F::Sqrt => f64::sqrt,
        F::InverseSqrt => |x| x.sqrt().recip(),
        F::Abs => f64::abs,
        F::Sign => |x| f64::from(x > 0.0) - f64::from(x < 0.0),
        F::Floor => f64::floor,
        F::Trunc => f64::trunc,
        F::Round | F::RoundEven => f64::round_ties_even,
        F::Ceil => f64::ceil,
        F::Fract => |x| x - x.floor(),
        F::Dfdx | F::Dfdy | F::Fwidth => |_| 0.0,
        _ => return None,
    })
}

/// `b` if it lies beyond `a` in the `wanted` direction, else `a`.
fn extreme(wanted: Ordering, scalar: Scalar, a: u32, b: u32) -> u32 {
    if order(scalar, b, a) == Some(wanted) { b } else { a }
}

fn low_bits(count: u32) -> u32 {
    !u32::MAX.unbounded_shl(count)
}

fn extract(scalar: Scalar, value: u32, offset: u32, count: u32) -> u32 {
    let field = value.unbounded_shr(offset) & low_bits(count);
    let is_negative = scalar == Scalar::Int && field.unbounded_shr(count.wrapping_sub(1)) == 1;
    if is_negative { field | !low_bits(count) } else { field }
}
