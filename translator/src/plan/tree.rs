//! The tree that a function starts from.

use bevel_ast::{Module, Name, Qualifiers, Storage, TypeId, Variable};
use bevel_builtins::{BuiltinVariable, Precision};

use crate::link::{Captured, LinkedStage};

/// A copy of what `main` can reach in the shader's tree, with what linking decided written into it.
pub(super) fn reachable_tree(stage: &LinkedStage, feedback: &[Captured]) -> Module {
    let mut module = stage.shader.module.clone();
    for placement in &stage.placements {
        let layout = &mut module[placement.variable].qualifiers.layout;
        layout.location = Some(placement.location);
        layout.index = layout.index.or(Some(placement.index).filter(|&index| index != 0));
    }
    for &varying in &stage.unused_varyings {
        let variable = &mut module[varying];
        variable.storage = Storage::Global;
        variable.qualifiers =
            Qualifiers { precise: variable.qualifiers.precise, ..Qualifiers::default() };
    }
    bevel_tree_ops::prune(&mut module);
    if feedback.iter().any(|captured| captured.variable.is_none()) {
        declare_position(&mut module);
    }
    module
}

/// Feedback can capture the position of a shader that never names it.
fn declare_position(module: &mut Module) {
    let id = module.variables.add(Variable {
        builtin: Some(BuiltinVariable::Position),
        precision: Precision::High,
        ..Variable::new(Name::generated("gl_Position"), TypeId::VEC4, Storage::Output)
    });
    module.globals.push(id);
}
