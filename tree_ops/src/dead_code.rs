//! Removes the code that a constant condition or a jump cuts off, so that it asks for no output.
//!
//! The nodes around it keep features that they no longer have, which is harmless.

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, List, Module, Node, StmtId, StmtKind, Walk};

use crate::analysis::always_ends_in;

pub fn remove_dead_code(module: &mut Module, walk: &mut Walk, body: StmtId) {
    walk.start(module, Node::Stmt(body), Features::DEAD_END);
    while let Some(node) = walk.next(module) {
        match node {
            Node::Expr(id) => simplify_expr(module, id),
            Node::Stmt(id) => module.stmts[id].kind = simplified_stmt(module, module[id].kind),
        }
    }
}

fn truth(module: &Module, condition: ExprId) -> Option<bool> {
    module.constant_value(condition).map(|scalars| scalars != [0])
}

fn simplify_expr(module: &mut Module, id: ExprId) {
    match module[id].kind {
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), first, _)
            if truth(module, first) == Some(op == BinaryOp::Or) =>
        {
            module.exprs[id] = module[first];
        }
        ExprKind::Conditional(condition, then, otherwise) => {
            let Some(holds) = truth(module, condition) else { return };
            let (live, dead) = if holds { (then, otherwise) } else { (otherwise, then) };
            if module[dead].features.intersects(Features::EFFECTS) {
                // The comma keeps the arm a value, where the parent might take it for a place.
                let steps = module.expr_lists.add_list(&[condition, live]);
                module.exprs[id].kind = ExprKind::Sequence(steps);
            }
        }
        _ => {}
    }
}

fn simplified_stmt(module: &mut Module, kind: StmtKind) -> StmtKind {
    match kind {
        StmtKind::If { condition, then, otherwise } => match truth(module, condition) {
            Some(holds) => in_own_scope(module, if holds { Some(then) } else { otherwise }),
            None => kind,
        },
        StmtKind::While { condition, .. } if truth(module, condition) == Some(false) => {
            StmtKind::EMPTY
        }
        StmtKind::For { init, condition: Some(condition), .. }
            if truth(module, condition) == Some(false) =>
        {
            in_own_scope(module, init)
        }
        StmtKind::Block(list) => StmtKind::Block(reachable(module, list, false)),
        StmtKind::Switch { selector, body } => {
            StmtKind::Switch { selector, body: reachable(module, body, true) }
        }
        _ => kind,
    }
}

fn in_own_scope(module: &mut Module, id: Option<StmtId>) -> StmtKind {
    match id {
        Some(id) if declares(module, id) => StmtKind::Block(module.stmt_lists.add_list(&[id])),
        Some(id) => module[id].kind,
        None => StmtKind::EMPTY,
    }
}

fn declares(module: &Module, id: StmtId) -> bool {
    match module[id].kind {
        StmtKind::Group(list) => !list.is_empty(),
        kind => matches!(kind, StmtKind::Declare(..)),
    }
}

/// The statements that control can reach. A later case may still need a declaration.
fn reachable(module: &mut Module, list: List<StmtId>, has_labels: bool) -> List<StmtId> {
    let (mut is_live, all) = (true, &module[list]);
    let mut is_kept = |&id: &StmtId| {
        is_live |= matches!(module[id].kind, StmtKind::Case(_));
        let is_kept = is_live || has_labels && declares(module, id);
        is_live &= !always_jumps(module, id);
        is_kept
    };
    let Some(first_dead) = all.iter().position(|id| !is_kept(id)) else { return list };
    let mut kept = all[..first_dead].to_vec();
    kept.extend(all[first_dead + 1..].iter().filter(|id| is_kept(id)));
    module.stmt_lists.add_list(&kept)
}

fn always_jumps(module: &Module, id: StmtId) -> bool {
    module[id].features.contains(Features::DEAD_END)
        && always_ends_in(module, id, |kind| {
            matches!(
                kind,
                StmtKind::Return(_) | StmtKind::Discard | StmtKind::Break | StmtKind::Continue
            )
        })
}
