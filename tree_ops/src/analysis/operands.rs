//! The roles of operands.

use bevel_ast::{ExprId, ExprKind, Features, Module, VariableId};
use bevel_builtins::BuiltinFunction;

/// Visits the variables that one node stores into, leaving out what its operands do.
#[inline]
pub fn for_each_written(module: &Module, id: ExprId, mut visit: impl FnMut(VariableId)) {
    let kind = module[id].kind;
    match kind {
        ExprKind::Assign(_, target, _) | ExprKind::Step(_, target) => {
            module.root_variable(target).into_iter().for_each(visit);
        }
        ExprKind::Call(_, arguments) | ExprKind::Builtin(_, arguments)
            if module[id].features.contains(Features::WRITES) =>
        {
            for (position, &argument) in module[arguments].iter().enumerate() {
                if is_written_operand(module, kind, position) {
                    module.root_variable(argument).into_iter().for_each(&mut visit);
                }
            }
        }
        _ => {}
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
