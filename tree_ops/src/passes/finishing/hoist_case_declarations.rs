//! C++ cannot jump past an initialized declaration, and braces would hide it from later cases.
//!
//! ```text
//! switch (n) {                 int es_x = 0;
//! case 0: int x = 1;           switch (es_n) {
//! case 1: x = 2; }             case 0: es_x = 1;
//!                              case 1: es_x = 2; }
//! ```

use bevel_ast::{Features, List, StmtId, StmtKind};

use crate::compose::{assign, blank};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::TemporariesDeclared],
    precedes: &[],
    establishes: Fact::CasesSkipNothing,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Switches);
}

struct Switches;

impl Visitor for Switches {
    const INTEREST: Features = Features::SWITCH;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let StmtKind::Switch { selector, body } = cx[id].kind else { return };
        let mut members = Vec::new();
        flatten(cx, body, &mut members);
        let last_label = members.iter().rposition(|&id| matches!(cx[id].kind, StmtKind::Case(_)));
        let mut hoisted = Vec::new();
        for member in &mut members[..last_label.unwrap_or(0)] {
            let StmtKind::Declare(local, value) = cx[*member].kind else { continue };
            cx.span = cx[*member].span;
            let is_constant = cx[local].storage.constant().is_some();
            hoisted.push(if is_constant {
                *member
            } else {
                cx.declare(local, blank(cx[local].ty))
            });
            *member = match value {
                Some(value) if !is_constant => cx.evaluate(assign(local, value)),
                _ => cx.stmt(StmtKind::EMPTY),
            };
        }
        if !hoisted.is_empty() {
            let body = cx.module.stmt_lists.add_list(&members);
            hoisted.push(cx.module.add_stmt(StmtKind::Switch { selector, body }, cx[id].span));
            let scope = cx.block(&hoisted);
            cx.replace_stmt(id, scope);
        }
    }
}

fn flatten(cx: &Context, list: List<StmtId>, members: &mut Vec<StmtId>) {
    for &id in &cx[list] {
        match cx[id].kind {
            StmtKind::Group(inner) => flatten(cx, inner, members),
            _ => members.push(id),
        }
    }
}
