//! An operator that becomes a call nests once for each term, and Metal's compiler stops at 256
//! brackets. So a tall expression is cut into pieces.
//!
//! ```text
//! a / b / c / ..       int tmp1 = quotient(quotient(es_a, es_b), ..);
//!                      quotient(quotient(tmp1, ..), ..)
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Intrinsic};

use crate::compose::{after, bind, term};
use crate::{Context, Contract, Fact, Visitor};

const TALLEST: u8 = 64;

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::AnyOperandOrder, Fact::NoMutableGlobals, Fact::NoConstantDivisions],
    precedes: &[],
    establishes: Fact::ShortExpressions,
};

pub fn run(cx: &mut Context) {
    let mut pieces = Pieces { heights: Vec::new() };
    for index in 0..cx.definitions.len() {
        let function = cx.definitions[index];
        if cx[cx.body(function)].depth > TALLEST.into() {
            pieces.heights.resize(cx.exprs.len(), 0);
            cx.traverse_function(&mut pieces, function);
        }
    }
}

struct Pieces {
    /// By node: the height of what is always evaluated with it, since the last cut.
    heights: Vec<u8>,
}

impl Visitor for Pieces {
    const INTEREST: Features = Features::ANY;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, mut below) = (cx[id].kind, 0);
        cx.for_each_operand(kind, |operand| {
            if kind.decider().is_none_or(|first| first == operand) {
                below = below.max(self.heights[operand.index()]);
            }
        });
        if below >= TALLEST && is_value(cx, id) && cx.parent().is_some() && !cx.is_value_unused(id)
        {
            let piece = cx.temporary(cx[id].ty);
            cx.wrap(id, |value| {
                term(move |cx| {
                    let step = cx.build(bind(piece, value));
                    cx.build(after(vec![step], piece))
                })
            });
        } else {
            self.heights[id.index()] = below.saturating_add(1);
        }
    }
}

/// Whether a copy of it will do as well.
fn is_value(cx: &Context, id: ExprId) -> bool {
    cx[id].ty.numeric().is_some()
        && match cx[id].kind {
            ExprKind::Metal(callee, _) => callee != Intrinsic::Dereference,
            kind => kind.selected_from().is_none(),
        }
}
