//! The built-in functions that pack floats into an integer and back.

use bevel_builtins::{BuiltinFunction as F, Numeric};
use half::f16;

use super::{Operand, Value};

pub(super) fn builtin(function: F, x: Operand, result: Numeric) -> Option<Value> {
    let width = 32 / u32::from(x.shape.rows.max(result.rows));
    let mask = u32::MAX >> (32 - width);
    let (unsigned_one, signed_one) = (mask as f32, (mask >> 1) as f32);
    let pack = |encode: &dyn Fn(f32) -> u32| {
        let fields = (0..x.bits.len()).map(|i| (encode(x.float(i)) & mask) << (width * i as u32));
        let packed = fields.sum();
        Value::from_fn(result, |_| packed)
    };
    let unpack = |decode: &dyn Fn(u32) -> f32| {
        Value::floats(result, |i| decode(x.at(0) >> (width * i as u32) & mask))
    };
    Some(match function {
        F::PackUnorm2x16 | F::PackUnorm4x8 => {
            pack(&|c| (c.clamp(0.0, 1.0) * unsigned_one).round_ties_even() as u32)
        }
        F::PackSnorm2x16 | F::PackSnorm4x8 => {
            pack(&|c| (c.clamp(-1.0, 1.0) * signed_one).round_ties_even() as i32 as u32)
        }
        F::PackHalf2x16 => pack(&|c| f16::from_f32(c).to_bits().into()),
        F::UnpackUnorm2x16 | F::UnpackUnorm4x8 => unpack(&|field| field as f32 / unsigned_one),
        F::UnpackSnorm2x16 | F::UnpackSnorm4x8 => unpack(&|field| {
            let signed = (field << (32 - width)) as i32 >> (32 - width);
            (signed as f32 / signed_one).max(-1.0)
        }),
        F::UnpackHalf2x16 => unpack(&|field| f16::from_bits(field as u16).to_f32()),
        _ => return None,
    })
}
