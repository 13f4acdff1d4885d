//! Removes the code that a constant condition or a jump cuts off, so that it asks for no output.
//!
//! The nodes around it keep features that they no longer have, which is harmless.

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, List, Module, Node, StmtId, StmtKind, UnaryOp, Walk,
};

use crate::analysis::always_ends_in;

pub fn remove_dead_code(module: &mut Module, walk: &mut Walk, body: StmtId) {
    if only_jumps_at_its_end(module, body) {
        return;
    }
    walk.start(module, Node::Stmt(body), Features::DEAD_END);
    while let Some(node) = walk.next(module) {
        match node {
            Node::Expr(id) => simplify_expr(module, id),
            Node::Stmt(id) => module.stmts[id].kind = simplified_stmt(module, module[id].kind),
        }
    }
}

/// Most functions have no dead end but their last `return`.
fn only_jumps_at_its_end(module: &Module, body: StmtId) -> bool {
    let has_dead_end = |node| module.features(node).contains(Features::DEAD_END);
    if has_dead_end(Node::Stmt(body))
        && let StmtKind::Block(list) = module[body].kind
        && let Some((&last, others)) = module[list].split_last()
        && let StmtKind::Return(Some(result)) = module[last].kind
    {
        return !has_dead_end(Node::Expr(result))
            && !others.iter().any(|&id| has_dead_end(Node::Stmt(id)));
    }
    false
}

fn truth(module: &Module, condition: ExprId) -> Option<bool> {
    // The operand of a `!` may have become constant here.
    let (mut operand, mut is_negated) = (condition, false);
    while let ExprKind::Unary(UnaryOp::Not, inner) = module[operand].kind {
        (operand, is_negated) = (inner, !is_negated);
    }
    module.constant_value(operand).map(|scalars| (scalars != [0]) != is_negated)
}

fn simplify_expr(module: &mut Module, id: ExprId) {
    match module[id].kind {
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), first, _)
            if truth(module, first) == Some(op == BinaryOp::Or) =>
        {
            module.exprs[id] = module[first];
        }
        ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), first, second)
            if truth(module, second) == Some(op == BinaryOp::Or)
                && !module[first].features.intersects(Features::EFFECTS) =>
        {
            module.exprs[id] = module[second];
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
            if truth(module, condition) == Some(false) || module.starts_past_its_bound(kind) =>
        {
            in_own_scope(module, init)
        }
        StmtKind::Block(list) => StmtKind::Block(reachable(module, list, Entry::Top)),
        StmtKind::Switch { selector, body } => {
            let entry = match module.constant_value(selector) {
                Some(value) => Entry::Only(chosen_label(module, body, value)),
                None => Entry::AnyLabel,
            };
            StmtKind::Switch { selector, body: reachable(module, body, entry) }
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

/// Where control can enter a list of statements.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Top,
    AnyLabel,
    Only(Option<StmtId>),
}

fn chosen_label(module: &Module, body: List<StmtId>, value: &[u32]) -> Option<StmtId> {
    let label = |wanted| {
        module[body].iter().copied().find(|&id| {
            matches!(module[id].kind, StmtKind::Case(label)
                if label.and_then(|label| module.constant_value(label)) == wanted)
        })
    };
    label(Some(value)).or_else(|| label(None))
}

/// The statements that control can reach, and the labels. A later case may still need a declaration.
fn reachable(module: &mut Module, list: List<StmtId>, entry: Entry) -> List<StmtId> {
    let (mut is_live, all) = (entry == Entry::Top, &module[list]);
    if is_live && !all.iter().rev().skip(1).any(|&id| always_jumps(module, id)) {
        return list;
    }
    let mut is_kept = |&id: &StmtId| {
        let is_label = matches!(module[id].kind, StmtKind::Case(_));
        is_live |= is_label && entry == Entry::AnyLabel || entry == Entry::Only(Some(id));
        let is_kept = is_live || is_label || entry != Entry::Top && declares(module, id);
        is_live &= !always_jumps(module, id);
        is_kept
    };
    let Some(first_dead) = all.iter().position(|id| !is_kept(id)) else { return list };
    let mut kept = all[..first_dead].to_vec();
    kept.extend(all[first_dead + 1..].iter().filter(|id| is_kept(id)));
    module.stmt_lists.add_list(&kept)
}

#[inline]
fn always_jumps(module: &Module, id: StmtId) -> bool {
    module[id].features.contains(Features::DEAD_END)
        && always_ends_in(module, id, |kind| {
            matches!(
                kind,
                StmtKind::Return(_) | StmtKind::Discard | StmtKind::Break | StmtKind::Continue
            )
        })
}
