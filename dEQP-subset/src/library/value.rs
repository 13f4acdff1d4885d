//! The `values` block of a case.

use crate::glsl::{Scalar, Type};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub inputs: Vec<Value>,
    pub uniforms: Vec<Value>,
    pub outputs: Vec<Value>,
}

impl Values {
    /// How many times the case is drawn.
    pub fn rows(&self) -> usize {
        self.all().map(|value| value.rows.len()).max().unwrap_or(1)
    }

    pub fn all(&self) -> impl Iterator<Item = &Value> {
        self.inputs.iter().chain(&self.uniforms).chain(&self.outputs)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub name: String,
    pub ty: Type,
    /// The components in each draw. A `f64` holds every 32-bit scalar exactly.
    pub rows: Vec<Vec<f64>>,
}

impl Value {
    /// A value with one row serves every draw.
    pub fn row(&self, index: usize) -> &[f64] {
        &self.rows[index.min(self.rows.len() - 1)]
    }

    pub fn is_float(&self) -> bool {
        self.ty.scalar == Scalar::Float
    }
}
