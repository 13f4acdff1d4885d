//! Read-only walks, and the roles of operands.

use bevel_ast::{ExprId, ExprKind, Features, Module, Node};
use bevel_builtins::BuiltinFunction;

/// Visits the expressions in `node` that lead to one of the features of `interest`.
pub fn for_each_expr(
    module: &Module,
    node: Node,
    interest: Features,
    visit: &mut impl FnMut(ExprId),
) {
    match node {
        Node::Expr(id) => search_expr(module, id, interest, visit),
        Node::Stmt(id) if module[id].features.intersects(interest) => {
            module.for_each_child(module[id].kind, |child| {
                for_each_expr(module, child, interest, visit)
            });
        }
        Node::Stmt(_) => {}
    }
}

fn search_expr(module: &Module, id: ExprId, interest: Features, visit: &mut impl FnMut(ExprId)) {
    if module[id].features.intersects(interest) {
        visit(id);
        module.for_each_operand(module[id].kind, |operand| {
            search_expr(module, operand, interest, visit)
        });
    }
}

/// Whether an expression of this kind stores into its operand at `position`.
pub fn is_written_operand(module: &Module, kind: ExprKind, position: usize) -> bool {
    match kind {
        ExprKind::Assign(..) | ExprKind::Step(..) => position == 0,
        ExprKind::Builtin(BuiltinFunction::Atomic(_), _) => position == 0,
        ExprKind::Builtin(function, all) => function.out_parameters(all.len()) >> position & 1 != 0,
        ExprKind::Call(function, _) => {
            module[module[function].parameters[position]].storage.is_written_back()
        }
        _ => false,
    }
}

/// Whether the operand at `position` stands for a place, so that a copy of its value will not do.
pub fn is_place_operand(module: &Module, kind: ExprKind, position: usize) -> bool {
    use BuiltinFunction::{InterpolateAtCentroid, InterpolateAtOffset, InterpolateAtSample};
    match kind {
        ExprKind::Builtin(InterpolateAtCentroid | InterpolateAtOffset | InterpolateAtSample, _) => {
            position == 0
        }
        _ => is_written_operand(module, kind, position),
    }
}
