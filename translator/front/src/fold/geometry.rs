//! The built-in functions on whole vectors and matrices.

use bevel_builtins::{BuiltinFunction as F, Numeric};

use super::{Operand, Value};

pub(super) fn builtin(function: F, [x, y, z]: [Operand; 3], result: Numeric) -> Option<Value> {
    // Double precision keeps squares and products from overflowing where the result does not.
    let wide = |operand: Operand, index| f64::from(operand.float(index));
    let sum = |term: &dyn Fn(usize) -> f64| (0..x.bits.len()).map(term).sum::<f64>();
    let dot = |a, b| sum(&|i| wide(a, i) * wide(b, i));
    let each = |of: &dyn Fn(usize) -> f64| Value::floats(result, |i| of(i) as f32);
    let whole = (1 << x.shape.rows) - 1;
    Some(match function {
        F::Length => each(&|_| dot(x, x).sqrt()),
        F::Distance => each(&|_| sum(&|i| (wide(x, i) - wide(y, i)).powi(2)).sqrt()),
        F::Dot => each(&|_| dot(x, y)),
        F::Cross => each(&|i| {
            let (next, last) = ((i + 1) % 3, (i + 2) % 3);
            wide(x, next) * wide(y, last) - wide(y, next) * wide(x, last)
        }),
        F::Normalize => each(&|i| wide(x, i) / dot(x, x).sqrt()),
        F::FaceForward => each(&|i| if dot(z, y) < 0.0 { wide(x, i) } else { -wide(x, i) }),
        F::Reflect => each(&|i| wide(x, i) - 2.0 * dot(y, x) * wide(y, i)),
        F::Refract => each(&|i| {
            let (eta, cosine) = (wide(z, 0), dot(y, x));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 { 0.0 } else { eta * wide(x, i) - (eta * cosine + k.sqrt()) * wide(y, i) }
        }),
        F::OuterProduct => Value::cells(result, |column, row| x.float(row) * y.float(column)),
        F::Transpose => Value::cells(result, |column, row| x.cell(row, column)),
        F::Determinant => each(&|_| minor(x, whole, whole)),
        F::Inverse => {
            let determinant = minor(x, whole, whole);
            Value::cells(result, |column, row| {
                let sign = if (column + row) % 2 == 0 { 1.0 } else { -1.0 };
                let cofactor = sign * minor(x, whole ^ 1 << row, whole ^ 1 << column);
                // Adding zero turns a negative zero into the plain one that readers expect.
                (cofactor / determinant + 0.0) as f32
            })
        }
        _ => return None,
    })
}

/// The determinant of the columns and rows whose bits are set.
fn minor(matrix: Operand, columns: u32, rows: u32) -> f64 {
    if columns == 0 {
        return 1.0;
    }
    let column = columns.trailing_zeros() as usize;
    let terms = (0..4).filter(|row| rows & 1 << row != 0).map(|row| {
        f64::from(matrix.cell(column, row)) * minor(matrix, columns ^ 1 << column, rows ^ 1 << row)
    });
    terms.rev().fold(0.0, |rest, term| term - rest)
}
