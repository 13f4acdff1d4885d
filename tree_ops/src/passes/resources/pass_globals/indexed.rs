//! The globals that are indexed at run time, which a compiler cannot keep in registers.

use bevel_ast::{ExprId, ExprKind, Features, MetalType, Node, Search, Storage, Type, VariableId};

use crate::Context;

/// Of each kind of struct. Further globals share the last, so that signatures stay short.
const MOST_STRUCTS: u8 = 4;

#[derive(Default)]
pub struct Indexed {
    /// By variable, once that is needed.
    is_indexed: Vec<bool>,
    globals: u8,
    handles: u8,
}

impl Indexed {
    /// The number of the struct for one more global. It is 0 for all that are not indexed.
    pub fn number(&mut self, cx: &Context, global: VariableId) -> u8 {
        if !cx.features().contains(Features::DYNAMIC_INDEX) {
            return 0;
        }
        if self.is_indexed.is_empty() {
            self.is_indexed = find(cx);
        }
        if !self.is_indexed[global.index()] {
            return 0;
        }
        let is_handle = cx[global].storage == Storage::Handle;
        let last = if is_handle { &mut self.handles } else { &mut self.globals };
        *last = MOST_STRUCTS.min(*last + 1);
        *last
    }
}

/// The variable that a place lies in. What a pointer leads to lies in none.
fn owner(cx: &Context, place: ExprId) -> Option<VariableId> {
    let mut chain = std::iter::successors(Some(place), |&id| cx[id].kind.selected_from());
    let is_pointer =
        |id: ExprId| matches!(cx.types.get(cx[id].ty), Type::Metal(MetalType::Pointer(..)));
    cx.root_variable(place).filter(|_| !chain.any(is_pointer))
}

/// Callees come first, so it is known which of their references they index.
fn find(cx: &Context) -> Vec<bool> {
    let (mut is_indexed, mut search) = (vec![false; cx.variables.len()], Search::default());
    for &function in &cx.definitions {
        let interest = Features::DYNAMIC_INDEX | Features::CALLS;
        search.for_each_expr(cx, Node::Stmt(cx.body(function)), interest, |id| match cx[id].kind {
            ExprKind::Index(base, at) if cx.constant_id(at).is_none() => {
                owner(cx, base).into_iter().for_each(|root| is_indexed[root.index()] = true);
            }
            ExprKind::Call(callee, arguments) => {
                for (&argument, &parameter) in cx[arguments].iter().zip(&cx[callee].parameters) {
                    let is_copied = matches!(cx[parameter].storage, Storage::Parameter(_))
                        && !cx[parameter].storage.is_written_back();
                    if let Some(root) = owner(cx, argument).filter(|_| !is_copied) {
                        is_indexed[root.index()] |= is_indexed[parameter.index()];
                    }
                }
            }
            _ => {}
        });
    }
    is_indexed
}
