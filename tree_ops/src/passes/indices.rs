//! An index out of range reads or writes other memory in Metal, which WebGL forbids.
//!
//! ```text
//! a[i]             es_a[metal::clamp(es_i, 0, 3)]
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Length, TypeId};

use crate::analysis::Range;
use crate::build::{Term, convert, metal, subtract};
use crate::{Context, Guards, Visitor};

pub fn run(cx: &mut Context) {
    if cx.guards(Guards::CLAMP_INDICES) {
        cx.traverse(&mut Indices);
    }
}

struct Indices;

impl Visitor for Indices {
    const INTEREST: Features = Features::DYNAMIC_INDEX.union(Features::BUFFER);

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ExprKind::Index(base, index) = cx[id].kind else { return };
        let Some((_, length)) = cx.types.elements(cx[base].ty) else { return };
        // An unsized array has room for one element at least.
        let surely_last = if let Length::Fixed(count) = length { count - 1 } else { 0 };
        if cx.range(index).is_within(Range::new(0, surely_last.into())) {
            return;
        }
        let last = match length {
            Length::Fixed(_) => surely_last.cast_signed().build(cx),
            Length::Unsized => {
                let length = ExprKind::Length(cx.copy(base));
                let length = cx.node(length, TypeId::INT);
                subtract(metal("max", TypeId::INT, (length, 1)), 1).build(cx)
            }
        };
        match cx[index].ty {
            TypeId::INT => cx.wrap(index, |index| metal("clamp", TypeId::INT, (index, 0, last))),
            ty => cx.wrap(index, |index| metal("min", ty, (index, convert(ty, last)))),
        }
    }
}
