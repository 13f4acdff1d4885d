//! The length of a sized array is known, but what computes the array must still run.
//!
//! ```text
//! f().length()     (es_f(), 3)
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Length};

use crate::compose::after;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    precedes: &[],
    establishes: Fact::NoFixedLengths,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Lengths);
}

struct Lengths;

impl Visitor for Lengths {
    const INTEREST: Features = Features::RARE_SELECTION;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Length(array) = cx[id].kind
            && let Some((_, Length::Fixed(count))) = cx.types.elements(cx[array].ty)
        {
            cx.replace(id, after(vec![array], count.cast_signed()));
        }
    }
}
