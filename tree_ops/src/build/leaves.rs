//! The scalars and vectors that a value is made of.

use bevel_ast::{ExprId, Length, Qualifiers, StructKind, Type};

use super::{Repeatable, Term, field, index};
use crate::Context;

/// A scalar or vector inside a variable.
pub struct Leaf {
    pub place: ExprId,
    /// Those of the variable, or of the block member that holds the leaf.
    pub qualifiers: Qualifiers,
}

impl Context<'_> {
    /// The leaves of `whole`, which has no effects, in order. A matrix gives its columns.
    pub fn leaves(&mut self, whole: impl Term, qualifiers: Qualifiers) -> Vec<Leaf> {
        let (whole, mut leaves) = (whole.build(self), Vec::new());
        self.gather_leaves(whole, qualifiers, &mut leaves);
        leaves
    }

    fn gather_leaves(&mut self, place: ExprId, qualifiers: Qualifiers, leaves: &mut Vec<Leaf>) {
        let (ty, whole) = (self[place].ty, Repeatable(place));
        match (self.types.get(ty), self.types.elements(ty)) {
            (Type::Struct(id), _) => {
                for number in 0..self.types[id].fields.len() {
                    let qualifiers = match self.types[id].kind {
                        StructKind::Block { .. } => self.types[id].fields[number].qualifiers,
                        StructKind::Plain => qualifiers,
                    };
                    let part = field(whole, number as u32).build(self);
                    self.gather_leaves(part, qualifiers, leaves);
                }
            }
            (_, Some((_, Length::Fixed(count)))) if !ty.is_vector() => {
                for at in 0..count {
                    let part = index(whole, at.cast_signed()).build(self);
                    self.gather_leaves(part, qualifiers, leaves);
                }
            }
            _ => leaves.push(Leaf { place, qualifiers }),
        }
    }
}
