//! The scalars and vectors that a value is made of.

use bevel_ast::{ExprId, Length, Type};

use super::{Repeatable, Term, field, index};
use crate::Context;

impl Context<'_> {
    /// The places of the leaves of `whole`, which has no effects, in order. A matrix gives its columns.
    pub fn leaves(&mut self, whole: impl Term) -> Vec<ExprId> {
        let (whole, mut leaves) = (whole.build(self), Vec::new());
        self.gather_leaves(whole, &mut leaves);
        leaves
    }

    fn gather_leaves(&mut self, place: ExprId, leaves: &mut Vec<ExprId>) {
        let (ty, whole) = (self[place].ty, Repeatable(place));
        match (self.types.get(ty), self.types.elements(ty)) {
            (Type::Struct(id), _) => {
                for number in 0..self.types[id].fields.len() as u32 {
                    let part = field(whole, number).build(self);
                    self.gather_leaves(part, leaves);
                }
            }
            (_, Some((_, Length::Fixed(count)))) if !ty.is_vector() => {
                for at in 0..count {
                    let part = index(whole, at.cast_signed()).build(self);
                    self.gather_leaves(part, leaves);
                }
            }
            _ => leaves.push(place),
        }
    }
}
