//! Settles whether a draw fills several views.

use bevel_ast::{Code, Span, TypeId};
use bevel_builtins::{BuiltinVariable, Separate};
use bevel_tree_ops::plan::{FunctionIndex, Plan, PointSize, Views};

use super::{Failure, Tree};
use crate::Stage;
use crate::link::Linked;

pub(super) fn choose(plan: &mut Plan, program: &Linked, trees: &[Tree<'_>]) -> Result<(), Failure> {
    let reads_view = |tree: &Tree<'_>| tree.module.builtin(BuiltinVariable::View).is_some();
    plan.views = match (program.multiview().map(|it| it.views), trees) {
        (Some(Some(1)), _) => Views::One,
        (Some(Some(count)), _) => Views::Counted(count),
        (Some(None), _) => Views::Masked,
        // Whatever the vertex shader declares, the layer then tells the view.
        (None, [only]) if only.stage.shader.stage == Stage::Fragment && reads_view(only) => {
            Views::Masked
        }
        (None, _) => Views::One,
    };
    if plan.views == Views::One {
        return Ok(());
    }
    let is_plain =
        |tree: &&Tree<'_>| matches!(tree.stage.shader.stage, Stage::Vertex | Stage::Fragment);
    if let Some(tree) = trees.iter().find(|tree| !is_plain(tree)) {
        let shader = &tree.stage.shader;
        let message =
            format!("a program with several views cannot have a {} shader", shader.stage_name());
        let error = shader.error(Code::UnsupportedByMetal, Span::NONE, message);
        return Err(error.with_help("draw each view by itself").into());
    }
    // A layered pipeline names its class of primitives, and only that of points may write a size.
    if plan.state.point_size == PointSize::Always && !plan.state.is_open {
        plan.state.point_size = PointSize::IfSet;
    }
    Ok(())
}

/// Each view has a layer of its own in an input attachment, and only a fetch finds that.
pub(super) fn check_inputs(
    plan: &Plan,
    function: FunctionIndex,
    tree: &Tree<'_>,
) -> Result<(), Failure> {
    let handles = plan[function].resources.handles.iter().filter(|_| plan.views != Views::One);
    let mut uniforms = handles.map(|handle| tree.declared(handle.variable));
    let is_input = |ty: TypeId| matches!(ty.separate(), Some(Separate::SubpassInput { .. }));
    let Some(input) = uniforms.find(|it| is_input(it.types().innermost(it.ty))) else {
        return Ok(());
    };
    let message = format!("with several views, `{}` cannot be read as a texture", input.name());
    let help = "read it from its colour attachment, with `--fetch-input`";
    Err(input.error(Code::UnsupportedByMetal, message).with_help(help).into())
}
