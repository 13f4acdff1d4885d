//! Metal cannot write through a swizzle of a swizzle, or through an index into one.
//!
//! ```text
//! v.zyx.xy = w;        es_v.zy = es_w;
//! v.zyx[i] = 1.0;      es_v[int3(2, 1, 0)[es_i]] = 1.0f;
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Swizzle, TypeId};
use bevel_builtins::Scalar;

use crate::compose::{component, index, swizzle};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    precedes: &[],
    establishes: Fact::SimpleSwizzles,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Selections);
}

struct Selections;

impl Visitor for Selections {
    const INTEREST: Features = Features::RARE_SELECTION;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let Some(base) = cx[id].kind.selected_from() else { return };
        let Some((vector, selection)) = merged(cx, base).filter(|_| !cx.is_selected_from(id))
        else {
            return;
        };
        let selected = selection.components();
        match cx[id].kind {
            ExprKind::Swizzle(_, outer) => cx.replace(id, swizzle(vector, selection.then(outer))),
            ExprKind::Index(_, at) => match cx.constant_value(at) {
                Some(&[at]) => cx.replace(id, component(vector, selected[at as usize])),
                _ => {
                    let places: Vec<u32> = selected.iter().map(|&at| at.into()).collect();
                    let places =
                        cx.constant_node(TypeId::vector(Scalar::Int, places.len() as u8), &places);
                    cx.replace(id, index(vector, index(places, at)));
                }
            },
            _ => {}
        }
    }
}

/// The vector under a chain of swizzles, and what the chain selects from it.
fn merged(cx: &Context, id: ExprId) -> Option<(ExprId, Swizzle)> {
    let ExprKind::Swizzle(mut vector, mut selection) = cx[id].kind else { return None };
    while let ExprKind::Swizzle(inner, first) = cx[vector].kind {
        (vector, selection) = (inner, first.then(selection));
    }
    Some((vector, selection))
}
