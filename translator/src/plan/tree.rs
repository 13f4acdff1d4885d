//! The tree that a function starts from.

use bevel_ast::{
    ExprKind, ImageFormat, Module, Name, Qualifiers, Storage, TypeId, Usage, Variable, VariableId,
};
use bevel_builtins::{BuiltinVariable, Precision, built};
use bevel_tree_ops::plan::Role;

use crate::Stage;
use crate::declared::Declared;
use crate::link::{Captured, LinkedStage, shared_bytes};

/// What one function of the plan is made from. It has the position that the function will have.
pub(crate) struct Tree<'a> {
    /// The shader whose text the tree's spans point into.
    pub stage: &'a LinkedStage,
    pub role: Role,
    pub module: Module,
    pub whole: WholeShader,
}

/// What counts of a shader, whether or not `main` reaches it.
#[derive(Clone, Default)]
pub(crate) struct WholeShader {
    pub shared_bytes: u64,
    /// The number and format of each plane of pixel local storage.
    pub planes: Vec<(u32, ImageFormat)>,
}

impl Tree<'_> {
    /// Notes what counts of the whole shader, and then prunes its tree.
    pub(super) fn prepare(&mut self, feedback: &[Captured]) {
        let Self { stage, module, whole, .. } = self;
        if built::GLES && stage.shader.stage == Stage::Compute {
            whole.shared_bytes = shared_bytes(module);
        }
        if module.modes.has_pixel_local_storage {
            whole.planes = super::resources::declared_planes(module);
        }
        keep_reachable(module, stage, feedback);
    }

    pub fn declared(&self, id: VariableId) -> Declared<'_> {
        Declared::new(&self.stage.shader, &self.module, id)
    }
}

/// The position of a shader's tree.
pub(super) fn find(trees: &[Tree<'_>], stage: Stage) -> Option<usize> {
    trees.iter().position(|tree| tree.role == Role::Shader && tree.stage.shader.stage == stage)
}

/// Writes what linking decided into a shader's tree, and drops what `main` cannot reach.
fn keep_reachable(module: &mut Module, stage: &LinkedStage, feedback: &[Captured]) {
    for placement in &stage.placements {
        let layout = &mut module[placement.variable].qualifiers.layout;
        layout.location = Some(placement.location);
        layout.index = layout.index.or(Some(placement.index).filter(|&index| index != 0));
    }
    for &varying in &stage.unused_varyings {
        let variable = &mut module[varying];
        variable.storage = Storage::Global;
        variable.usage |= Usage::UNREAD;
        variable.qualifiers =
            Qualifiers { precise: variable.qualifiers.precise, ..Qualifiers::default() };
    }
    if built::STAGES && !matches!(stage.shader.stage, Stage::Vertex | Stage::Fragment) {
        split_per_vertex_block(module, BuiltinVariable::InputVertices);
        split_per_vertex_block(module, BuiltinVariable::OutputVertices);
    }
    if module.modes.has_pixel_local_storage {
        super::pixel_local::split_blocks(module);
    }
    bevel_tree_ops::prune(module);
    if feedback.iter().any(|captured| captured.variable.is_none()) {
        declare_position(module);
    }
}

/// Feedback can capture the position of a shader that never names it.
#[cold]
fn declare_position(module: &mut Module) {
    let id = module.variables.add(Variable {
        builtin: Some(BuiltinVariable::Position),
        precision: Precision::High,
        ..Variable::new(Name::generated("gl_Position"), TypeId::VEC4, Storage::Output)
    });
    module.globals.push(id);
}

/// Makes each member of `gl_in` or `gl_out` that the shader names an array of its own, as the user's
/// varyings are: `gl_in[i].gl_Position` becomes `gl_Position[i]`.
#[cold]
fn split_per_vertex_block(module: &mut Module, builtin: BuiltinVariable) {
    let Some(block) = module.builtin(builtin) else { return };
    let mut arrays: Vec<(u32, VariableId)> = Vec::new();
    for id in module.exprs.ids() {
        if let ExprKind::Field(element, number) = module[id].kind
            && let ExprKind::Index(base, vertex) = module[element].kind
            && module[base].kind == ExprKind::Variable(block)
        {
            let known = arrays.iter().find(|known| known.0 == number).map(|known| known.1);
            let array = known.unwrap_or_else(|| {
                arrays.push((number, member_array(module, block, number)));
                arrays[arrays.len() - 1].1
            });
            let (ty, original) = (module[array].ty, module[base]);
            let base =
                module.add_expr(ExprKind::Variable(array), ty, module[id].precision, original.span);
            module.exprs[id].kind = ExprKind::Index(base, vertex);
        }
    }
    // What is left of it is at most asked for its length.
    module[block].storage = Storage::Global;
}

fn member_array(module: &mut Module, block: VariableId, number: u32) -> VariableId {
    let whole = module[block].clone();
    let (element, length) = module.types.as_array(whole.ty).expect("there is one for each vertex");
    let members = &module.types.as_struct(element).expect("each is a block").fields;
    let member = members[number as usize].clone();
    let ty = module.types.array(member.ty, length);
    let (name, precision, qualifiers) = (member.name, member.precision, member.qualifiers);
    let id =
        module.variables.add(Variable { name, ty, precision, qualifiers, builtin: None, ..whole });
    module.globals.push(id);
    id
}
