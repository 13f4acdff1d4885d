//! Makes the edge through the rasterizer. It carries only what the fragment function reads.

use bevel_ast::{
    Capability, Code, Gpu, Module, Name, Span, Storage, TypeId, Usage, Variable, VariableId,
};
use bevel_builtins::{BuiltinVariable, Scalar, built};
use bevel_tree_ops::analysis::half_inputs;
use bevel_tree_ops::plan::{Edge, End, FunctionIndex, Plan, channels_of};

use super::target_limits::{VARYING_COMPONENTS, VARYINGS, within};
use super::{Failure, Tree, packing};

/// No GPU needs fewer channels packed. It leaves two of [`VARYINGS`] for built-in inputs.
const FEW: usize = 30;

pub(super) fn edge(
    &Plan { target, half_precision, .. }: &Plan,
    trees: &mut [Tree<'_>],
    ends: [Option<FunctionIndex>; 2],
) -> Result<Edge, Failure> {
    let distances = cull_distances(trees, ends)?;
    let [from, to] =
        [(ends[0], Storage::Output), (ends[1], Storage::Input)].map(|(end, storage)| {
            let (function, module) = (end?, &mut trees[end?.0].module);
            let cull_flags = declare_cull_flags(module, distances, storage);
            Some(End { function, channels: channels_of(module, storage), cull_flags })
        });
    let mut edge = Edge { from, to, packs: Vec::new() };
    let last = edge.to.as_ref().or(edge.from.as_ref()).expect("an edge has an end");
    let stage = trees[last.function.0].stage.shader.stage;
    within(stage, "components of varyings", edge.components().into(), VARYING_COMPONENTS)?;
    if let (Some(from), Some(to)) = (&mut edge.from, &mut edge.to) {
        if target.gpu != Gpu::Apple && to.channels.len() > FEW {
            let can_pull = target.supports(Capability::Interpolants);
            edge.packs = packing::pack(&mut to.channels, VARYINGS as usize, can_pull);
        }
        let [sender, reader] = [from.function, to.function].map(|end| &trees[end.0].module);
        // Metal matches the ends by type, so a stage that is translated alone keeps `float`.
        let narrow = if built::HALF && half_precision { half_inputs(reader) } else { Vec::new() };
        from.channels.retain_mut(|sent| {
            let name = spelling(sender, sent.name);
            let read = to.channels.iter_mut().find(|read| spelling(reader, read.name) == name);
            let Some(read) = read else { return false };
            sent.packed_at = read.packed_at;
            if narrow.contains(&read.varying) && read.packed_at.is_none() && !read.is_pulled {
                read.ty = read.ty.with_scalar(Scalar::Half);
                sent.ty = sent.ty.with_scalar(Scalar::Half);
            }
            true
        });
    }
    if target.gpu == Gpu::Other && edge.to.is_some() {
        let verdict = within(stage, "scalar and vector varyings", edge.members().into(), VARYINGS);
        verdict.map_err(|error| match edge.from {
            None => Box::new(error.with_help("link it with its vertex shader, which packs them")),
            Some(_) => error,
        })?;
    }
    Ok(edge)
}

/// Each module has symbols of its own.
fn spelling(module: &Module, name: Name) -> (Option<u32>, &'static str, &str) {
    (name.number, name.prefix(), module.source_name(name))
}

/// How many of them cull primitives. That takes code in both functions.
fn cull_distances(trees: &[Tree<'_>], ends: [Option<FunctionIndex>; 2]) -> Result<u32, Failure> {
    let [written, read] = ends.map(|end| {
        let tree = &trees[end?.0];
        Some((tree, &tree.module[tree.module.builtin(BuiltinVariable::CullDistance)?]))
    });
    let written = written.filter(|(_, distances)| distances.usage.contains(Usage::WRITTEN));
    let refuse = |(tree, distances): (&Tree<'_>, &Variable), message: &str, help: &str| {
        let error =
            tree.stage.shader.error(Code::UnsupportedByMetal, distances.span, message.into());
        Err(Box::new(error.with_help(help)))
    };
    match (ends, written.or(read)) {
        ([None, _] | [_, None], Some(used)) => refuse(
            used,
            "Metal has no cull distances, so `gl_CullDistance` takes code in two stages",
            "link the shader with the other stages of its pipeline",
        ),
        ([_, Some(fragment)], Some(used))
            if written.is_some() && trees[fragment.0].module.modes.early_fragment_tests =>
        {
            let help = if trees[fragment.0].stage.shader.module.modes.early_fragment_tests {
                "remove `early_fragment_tests` from the fragment shader, or use `gl_ClipDistance`"
            } else {
                "pixel local storage in textures needs early tests; with `--gpu apple` it lies in attachments"
            };
            refuse(
                used,
                "on Metal the fragment function culls by `gl_CullDistance`, after early tests",
                help,
            )
        }
        _ => Ok(written.map_or(0, |(tree, it)| tree.module.types.components(it.ty))),
    }
}

fn declare_cull_flags(module: &mut Module, distances: u32, storage: Storage) -> Vec<VariableId> {
    let declare = |number: u32| {
        let ty = TypeId::vector(Scalar::Float, (distances - 4 * number).min(4) as u8);
        let name = Name::generated("cull_flags").numbered(number);
        let id =
            module.variables.add(Variable { span: Span::NONE, ..Variable::new(name, ty, storage) });
        module.globals.push(id);
        id
    };
    (0..distances.div_ceil(4)).map(declare).collect()
}
