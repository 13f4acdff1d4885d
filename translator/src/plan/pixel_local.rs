//! Prepares a tree for pixel local storage, and refuses what Metal cannot keep in order.

use bevel_ast::{
    Code, ExprKind, Features, Memory, Module, Name, Span, Storage, Usage, Variable, VariableId,
};
use bevel_builtins::BuiltinVariable;
use bevel_tree_ops::plan::{FunctionIndex, Plan, PlaneHome, Views};

use super::{Failure, Tree, state};

/// Makes each member of a block a global of its own, so that only those in use are loaded and stored.
#[cold]
pub(super) fn split_blocks(module: &mut Module) {
    let mut blocks = module.globals.clone();
    blocks.retain(|&id| module.is_pixel_local_block(&module[id]));
    for block in blocks {
        let members = members(module, block);
        for id in module.exprs.ids() {
            if let ExprKind::Field(base, number) = module[id].kind
                && module[base].kind == ExprKind::Variable(block)
            {
                module.exprs[id].kind = ExprKind::Variable(members[number as usize]);
            }
        }
        module.globals.extend(members);
    }
}

fn members(module: &mut Module, block: VariableId) -> Vec<VariableId> {
    let whole = module[block].clone();
    let fields = module.types.as_struct(whole.ty).expect("a block has members").fields.clone();
    let is_input = whole.qualifiers.memory.contains(Memory::READONLY);
    let name = Name::generated(if is_input { "pixel_local_in" } else { "pixel_local" });
    let declare = |field: bevel_ast::Field| {
        module.variables.add(Variable {
            name: name.with_number(field.qualifiers.layout.binding),
            ty: field.ty,
            precision: field.precision,
            qualifiers: field.qualifiers,
            span: field.span,
            ..whole.clone()
        })
    };
    fields.into_iter().map(declare).collect()
}

/// A store to a texture is not an output, so the depth and stencil tests must come before it.
pub(super) fn keep_order(
    plan: &Plan,
    function: FunctionIndex,
    tree: &mut Tree<'_>,
) -> Result<(), Failure> {
    let Some(home) = plan[function].resources.planes.iter().find_map(|plane| plane.home) else {
        return Ok(());
    };
    let (module, shader) = (&mut tree.module, &tree.stage.shader);
    let mut globals = module.globals.iter().map(|&id| &module[id]);
    let error = |what: &str, how: &str| {
        let message = format!("pixel local storage in {how} cannot go with {what}");
        shader.error(Code::UnsupportedByMetal, Span::NONE, message)
    };
    if let PlaneHome::Attachment(_) = home {
        let has_second_source = globals
            .any(|it| it.storage != Storage::Uniform && it.qualifiers.layout.index == Some(1));
        return if has_second_source {
            Err(error("a second blend source", "attachments").into())
        } else {
            Ok(())
        };
    }
    let is_stored =
        |it: &Variable| it.usage.contains(Usage::WRITTEN) || it.ty.pixel_local().is_some();
    let has_stores = globals.any(|it| it.plane().is_some() && is_stored(it));
    let is_layered = plan.views != Views::One || plan.geometry.is_some_and(|it| it.layer.is_some());
    let conflict = match is_layered {
        true => Some("several layers"),
        false => needs_late_tests(module, state::can_store(&plan[function])).filter(|_| has_stores),
    };
    if let Some(what) = conflict {
        return Err(error(what, "textures")
            .with_help("with `--gpu apple` it lies in attachments")
            .into());
    }
    module.modes.early_fragment_tests |= has_stores;
    Ok(())
}

fn needs_late_tests(module: &Module, stores_elsewhere: bool) -> Option<&'static str> {
    let mut bodies = module.definitions.iter().filter_map(|&function| module[function].body);
    // ANGLE's extension allows early tests.
    let has_handles = module.globals.iter().any(|&id| module[id].ty.pixel_local().is_some());
    if bodies.any(|body| module[body].features.contains(Features::DISCARD)) {
        Some("`discard`")
    } else if module.builtin(BuiltinVariable::FragDepth).is_some() && !has_handles {
        Some("`gl_FragDepth`")
    } else if module.builtin(BuiltinVariable::SampleMask).is_some() && !has_handles {
        Some("`gl_SampleMask`")
    } else {
        let is_late = !has_handles && !module.modes.early_fragment_tests;
        (stores_elsewhere && is_late)
            .then_some("storage blocks, images or counters, unless the tests are early")
    }
}
