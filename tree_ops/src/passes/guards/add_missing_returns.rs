//! Running off the end of a function gives any value in GLSL, and is undefined behaviour in C++.
//!
//! ```text
//! float f() { if (c) return 1.0; }     float es_f() { if (es_c) { return 1.0f; } return 0.0f; }
//! ```

use bevel_ast::{StmtKind, TypeId};

use crate::analysis::always_ends_in;
use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    precedes: &[],
    establishes: Fact::ReturnsComplete,
};

pub fn run(cx: &mut Context) {
    let is_return = |kind| matches!(kind, StmtKind::Return(_));
    cx.begin_edits();
    for index in 0..cx.definitions.len() {
        let function = cx.definitions[index];
        let (body, result) = (cx.body(function), cx[function].result);
        if result != TypeId::VOID && !always_ends_in(cx, body, is_return) {
            cx.span = cx[function].span;
            let fallback = cx.return_zero(result);
            cx.surround(body, &[], &[fallback]);
        }
    }
    cx.apply_edits();
}
