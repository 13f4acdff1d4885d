//! Running off the end of a function gives any value in GLSL, and is undefined behaviour in C++.
//!
//! ```text
//! float f() { if (c) return 1.0; }     float es_f() { if (es_c) { return 1.0f; } return 0.0f; }
//! ```

use bevel_ast::{Module, StmtId, StmtKind, TypeId};

use crate::Context;

pub fn run(cx: &mut Context) {
    cx.begin_edits();
    for index in 0..cx.definitions.len() {
        let function = cx.definitions[index];
        let (body, result) = (cx.body(function), cx[function].result);
        if result != TypeId::VOID && !ends_in_return(cx, body) {
            cx.span = cx[function].span;
            let fallback = cx.return_zero(result);
            cx.surround(body, &[], &[fallback]);
        }
    }
    cx.apply_edits();
}

fn ends_in_return(module: &Module, id: StmtId) -> bool {
    match module[id].kind {
        StmtKind::Return(_) => true,
        StmtKind::Block(list) | StmtKind::Group(list) => {
            module[list].last().is_some_and(|&last| ends_in_return(module, last))
        }
        StmtKind::If { then, otherwise: Some(otherwise), .. } => {
            ends_in_return(module, then) && ends_in_return(module, otherwise)
        }
        _ => false,
    }
}
