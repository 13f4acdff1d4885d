//! Constructors of scalars, vectors and matrices.

use bevel_builtins::{Numeric, Scalar};

use super::{Operand, Value};

/// The value of a constructor whose arguments have been checked.
pub(crate) fn construct<'a>(
    made: Numeric,
    mut arguments: impl ExactSizeIterator<Item = Operand<'a>>,
) -> Value {
    let is_alone = arguments.len() == 1;
    let mut current = arguments.next().unwrap_or(Operand::NONE);
    let given = current.shape;
    if is_alone && given.is_scalar() {
        let value = convert(current.at(0), given.scalar, made.scalar);
        if !made.is_matrix() {
            return Value::from_fn(made, |_| value);
        }
        let diagonal = f32::from_bits(value);
        return Value::cells(made, |column, row| if column == row { diagonal } else { 0.0 });
    }
    if given.is_matrix() && made.is_matrix() {
        return Value::cells(made, |column, row| {
            let overlaps = column < given.columns.into() && row < given.rows.into();
            if overlaps { current.cell(column, row) } else { f32::from(column == row) }
        });
    }
    let mut used = 0;
    Value::from_fn(made, |_| {
        if used == current.bits.len() {
            (current, used) = (arguments.next().unwrap_or(Operand::NONE), 0);
        }
        used += 1;
        convert(current.bits[used - 1], current.shape.scalar, made.scalar)
    })
}

fn convert(bits: u32, from: Scalar, to: Scalar) -> u32 {
    let float = f32::from_bits(bits);
    match (from.is_float(), to) {
        (true, Scalar::Int) => float as i32 as u32,
        (true, Scalar::Uint) => float as u32,
        (true, Scalar::Bool) => (float != 0.0).into(),
        (false, Scalar::Bool) => (bits != 0).into(),
        (false, Scalar::Float) if from == Scalar::Int => (bits as i32 as f32).to_bits(),
        (false, Scalar::Float) => (bits as f32).to_bits(),
        _ => bits,
    }
}
