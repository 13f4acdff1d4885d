//! Constant evaluation.
//!
//! Integers wrap at 32 bits and floats are IEEE single precision, whatever the precision
//! qualifiers say. Where GLSL leaves a value open, it is the one that the generated code gives.

mod construct;
mod functions;
mod geometry;
mod operators;
mod packing;

use bevel_builtins::{Numeric, Scalar};

pub(crate) use construct::construct;
pub(crate) use functions::builtin;
pub(crate) use operators::{binary, equal, unary};

/// A constant scalar, vector or matrix: 32 bits for each component, column after column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<'a> {
    pub shape: Numeric,
    pub bits: &'a [u32],
}

impl Operand<'_> {
    pub const NONE: Self = Self { shape: Numeric::vector(Scalar::Float, 1), bits: &[0] };

    /// One component. A scalar stands for each component of a larger operand.
    fn at(self, index: usize) -> u32 {
        self.bits[if self.bits.len() == 1 { 0 } else { index }]
    }

    fn float(self, index: usize) -> f32 {
        f32::from_bits(self.at(index))
    }

    fn cell(self, column: usize, row: usize) -> f32 {
        self.float(column * usize::from(self.shape.rows) + row)
    }
}

/// The components of a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    bits: [u32; 16],
    len: usize,
}

impl Value {
    pub fn from_fn(shape: Numeric, mut component: impl FnMut(usize) -> u32) -> Self {
        let mut value = Self { bits: [0; 16], len: shape.components().into() };
        for index in 0..value.len {
            value.bits[index] = component(index);
        }
        value
    }

    fn floats(shape: Numeric, mut component: impl FnMut(usize) -> f32) -> Self {
        Self::from_fn(shape, |index| component(index).to_bits())
    }

    /// Floats, by column and row.
    fn cells(shape: Numeric, cell: impl Fn(usize, usize) -> f32) -> Self {
        let rows = usize::from(shape.rows);
        Self::floats(shape, |index| cell(index / rows, index % rows))
    }

    pub fn bits(&self) -> &[u32] {
        &self.bits[..self.len]
    }
}
