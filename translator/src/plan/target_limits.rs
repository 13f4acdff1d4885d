//! Metal's own limits, which a program can exceed when the caller's GL limits are higher.

use bevel_ast::{Code, MemoryLayout, Module, Storage};
use bevel_builtins::BuiltinVariable;

use super::{Failure, Tree};
use crate::{Diagnostic, Stage};

pub(crate) const BUFFERS: u32 = 31;
pub(super) const TEXTURES: u32 = 128;
pub(crate) const SAMPLERS: u32 = 16;
pub(super) const COLORS: u64 = 8;
/// As many as the driver uniforms have offsets for.
pub(super) const FEEDBACK_BUFFERS: u64 = 4;
const CLIP_DISTANCES: u64 = 8;
const DUAL_SOURCES: u64 = 1;
const ATTRIBUTES: u64 = 31;
pub(super) const VARYING_COMPONENTS: u64 = 124;
/// Of scalars and vectors, on GPUs other than Apple's.
pub(super) const VARYINGS: u64 = 32;
const THREADS: u64 = 1024;
pub(crate) const THREADGROUP_BYTES: u32 = 32 << 10;

/// Checks all but threadgroup memory, and the slots and the varyings, which are counted as they are given out.
pub(super) fn check(tree: &Tree<'_>) -> Result<(), Failure> {
    let (stage, shader) = (tree.stage, &*tree.stage.shader);
    let ends = stage.placements.iter().map(|at| u64::from(at.location) + u64::from(at.count));
    let locations = ends.max().unwrap_or(0);
    let elements =
        |builtin| tree.module.builtin(builtin).map_or(0, |id| tree.declared(id).elements());
    let distances = elements(BuiltinVariable::ClipDistance).into();
    within(shader.stage, "clip distances", distances, CLIP_DISTANCES)?;
    match shader.stage {
        Stage::Vertex => within(shader.stage, "attribute locations", locations, ATTRIBUTES),
        Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => Ok(()),
        Stage::Fragment => {
            let seconds =
                stage.placements.iter().filter(|at| at.index == 1).map(|at| at.location + at.count);
            let seconds = seconds.fold(elements(BuiltinVariable::SecondaryFragData), u32::max);
            let what = "attachments with a second blend source";
            within(shader.stage, what, seconds.into(), DUAL_SOURCES)?;
            let locations = locations.max(elements(BuiltinVariable::FragData).into());
            within(shader.stage, "colour attachments", locations, COLORS)
        }
        Stage::Compute => within(shader.stage, "threads in a group", shader.invocations(), THREADS),
    }
}

/// The threadgroup memory of a function, if Metal has that much.
pub(super) fn threadgroup_bytes(
    Tree { stage, module, whole, .. }: &Tree<'_>,
) -> Result<u32, Failure> {
    let (what, bytes) = match stage.shader.stage {
        Stage::Compute => ("bytes of shared memory", whole.shared_bytes),
        Stage::TessControl => ("bytes for its outputs", patch_bytes(module).into()),
        Stage::Vertex | Stage::TessEvaluation | Stage::Geometry | Stage::Fragment => return Ok(0),
    };
    within(stage.shader.stage, what, bytes, THREADGROUP_BYTES.into())?;
    Ok(bytes as u32)
}

fn patch_bytes(control: &Module) -> u32 {
    let mut whole = MemoryLayout::DEFAULT_UNIFORMS.empty_struct();
    for &id in control.globals.iter().filter(|&&id| control[id].storage == Storage::Output) {
        whole.append(MemoryLayout::DEFAULT_UNIFORMS.extent(&control.types, control[id].ty));
    }
    whole.stride()
}

pub(super) fn within(stage: Stage, what: &str, count: u64, most: u64) -> Result<(), Failure> {
    if count <= most {
        return Ok(());
    }
    std::hint::cold_path();
    let message = format!("the {stage} shader needs {count} {what}, and Metal has {most}");
    Err(Diagnostic::general(Code::UnsupportedByMetal, message).into())
}
