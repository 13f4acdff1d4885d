//! Holds a program's uniforms, blocks and shared memory to GL's limits, and its interface to ours.

use bevel_ast::{
    Code, Contents, MemoryLayout, Module, Packing, Span, Storage, TypeId, Usage, sort_by_number,
};
use bevel_builtins::{BasicType, Limit};

use super::{Errors, LinkedStage, packing};
use crate::declared::Declared;
use crate::leaves::{as_leaf, fields, for_each_shape, listed};
use crate::shader::Compiled;
use crate::{Diagnostics, Stage};

/// The most memory that the reflection of one program may take.
const MAX_INTERFACE_BYTES: u64 = 64 << 20;
/// What one entry takes besides its name.
const ENTRY_BYTES: u64 = 128;

#[derive(Clone, Copy)]
enum Kind {
    Sampler,
    Image,
    Counter,
    CounterBuffer,
    UniformBlock,
    StorageBlock,
}

/// What each [`Kind`] is called, and its limits for each stage and for a whole program.
#[rustfmt::skip]
const COUNTED: [(&str, [Limit; 7]); 6] = {
    use Limit::*;
    [
        ("samplers", [MaxVertexTextureImageUnits, MaxTessControlTextureImageUnits, MaxTessEvaluationTextureImageUnits, MaxGeometryTextureImageUnits, MaxTextureImageUnits, MaxComputeTextureImageUnits, MaxCombinedTextureImageUnits]),
        ("images", [MaxVertexImageUniforms, MaxTessControlImageUniforms, MaxTessEvaluationImageUniforms, MaxGeometryImageUniforms, MaxFragmentImageUniforms, MaxComputeImageUniforms, MaxCombinedImageUniforms]),
        ("atomic counters", [MaxVertexAtomicCounters, MaxTessControlAtomicCounters, MaxTessEvaluationAtomicCounters, MaxGeometryAtomicCounters, MaxFragmentAtomicCounters, MaxComputeAtomicCounters, MaxCombinedAtomicCounters]),
        ("atomic counter buffers", [MaxVertexAtomicCounterBuffers, MaxTessControlAtomicCounterBuffers, MaxTessEvaluationAtomicCounterBuffers, MaxGeometryAtomicCounterBuffers, MaxFragmentAtomicCounterBuffers, MaxComputeAtomicCounterBuffers, MaxCombinedAtomicCounterBuffers]),
        ("uniform blocks", [MaxVertexUniformBlocks, MaxTessControlUniformBlocks, MaxTessEvaluationUniformBlocks, MaxGeometryUniformBlocks, MaxFragmentUniformBlocks, MaxComputeUniformBlocks, MaxCombinedUniformBlocks]),
        ("storage blocks", [MaxVertexShaderStorageBlocks, MaxTessControlShaderStorageBlocks, MaxTessEvaluationShaderStorageBlocks, MaxGeometryShaderStorageBlocks, MaxFragmentShaderStorageBlocks, MaxComputeShaderStorageBlocks, MaxCombinedShaderStorageBlocks]),
    ]
};

type Counts = [u64; COUNTED.len()];

impl Errors {
    /// `what` names the things of which there are `count`.
    pub(super) fn check_limit(
        &mut self,
        shader: &Compiled,
        limit: Limit,
        count: u64,
        what: impl FnOnce() -> String,
    ) {
        let allowed = shader.limit(limit);
        if count > allowed {
            self.add(|| {
                let message =
                    format!("there are {count} {}; {} is {allowed}", what(), limit.name());
                shader.error(Code::TooManyResources, Span::NONE, message)
            });
        }
    }
}

pub(super) fn check(stages: &[LinkedStage], errors: &mut Errors) {
    let mut combined = Counts::default();
    let mut outputs = 0;
    for LinkedStage { shader, .. } in stages {
        let counts = count(shader, errors);
        for (((what, limits), count), total) in COUNTED.iter().zip(counts).zip(&mut combined) {
            let what = || format!("{what} in the {} shader", shader.stage_name());
            errors.check_limit(shader, limits[shader.stage as usize], count, what);
            *total += count;
        }
        check_default_uniforms(shader, errors);
        match shader.stage {
            Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => {}
            Stage::Fragment => {
                outputs =
                    shader.interface(Storage::Output).map(|all| u64::from(all.elements())).sum();
            }
            Stage::Compute => {
                let what = || "invocations in a work group".into();
                errors.check_limit(
                    shader,
                    Limit::MaxComputeWorkGroupInvocations,
                    shader.invocations(),
                    what,
                );
                let what = || "bytes of shared variables".into();
                let bytes = shared_bytes(&shader.module);
                errors.check_limit(shader, Limit::MaxComputeSharedMemorySize, bytes, what);
            }
        }
    }
    let shader = &stages[0].shader;
    for ((what, limits), total) in COUNTED.iter().zip(combined).filter(|_| stages.len() > 1) {
        errors.check_limit(shader, limits[Stage::ALL.len()], total, || {
            format!("{what} in the program")
        });
    }
    let written = outputs + combined[Kind::Image as usize] + combined[Kind::StorageBlock as usize];
    let what = || "images, storage blocks and fragment outputs".into();
    errors.check_limit(shader, Limit::MaxCombinedShaderOutputResources, written, what);
}

/// Counts a stage's resources, and checks the size of each block on the way.
fn count(shader: &Compiled, errors: &mut Errors) -> Counts {
    let mut counts = Counts::default();
    let mut counter_buffers = Vec::new();
    for resource in shader.resources().filter(Declared::is_active) {
        let types = resource.types();
        if resource.block().is_some() {
            let (kind, limit) = match resource.storage {
                Storage::Buffer => (Kind::StorageBlock, Limit::MaxShaderStorageBlockSize),
                _ => (Kind::UniformBlock, Limit::MaxUniformBlockSize),
            };
            counts[kind as usize] += u64::from(resource.elements());
            let size = resource.block_layout().extent(types, types.innermost(resource.ty)).size;
            let what = || format!("bytes in {}", resource.describe());
            errors.check_limit(shader, limit, size.into(), what);
        } else if types.contents(resource.ty).intersects(Contents::OPAQUE) {
            for_each_shape(types, resource.ty, 1, &mut |ty, length, copies| {
                let kind = match ty {
                    BasicType::Sampler(_) => Kind::Sampler,
                    BasicType::Image(_) => Kind::Image,
                    BasicType::AtomicUint => {
                        counter_buffers.push(resource.qualifiers.layout.binding.unwrap_or(0));
                        Kind::Counter
                    }
                    _ => return,
                };
                counts[kind as usize] += u64::from(length) * u64::from(copies);
            });
        }
    }
    sort_by_number(&mut counter_buffers, |&binding| binding.into());
    counter_buffers.dedup();
    counts[Kind::CounterBuffer as usize] = counter_buffers.len() as u64;
    counts
}

fn check_default_uniforms(shader: &Compiled, errors: &mut Errors) {
    let (limit, per_vector) = match shader.stage {
        Stage::Vertex => (Limit::MaxVertexUniformVectors, 1),
        Stage::TessControl => (Limit::MaxTessControlUniformComponents, 4),
        Stage::TessEvaluation => (Limit::MaxTessEvaluationUniformComponents, 4),
        Stage::Geometry => (Limit::MaxGeometryUniformComponents, 4),
        Stage::Fragment => (Limit::MaxFragmentUniformVectors, 1),
        Stage::Compute => (Limit::MaxComputeUniformComponents, 4),
    };
    let uniforms = shader.resources().filter(|one| one.is_used() && one.block().is_none());
    if !packing::fits(shader, uniforms, shader.limit(limit) / per_vector) {
        errors.add(|| packing::error(shader, Code::TooManyResources, "uniforms", limit));
    }
}

impl Compiled {
    /// The size of a work group.
    pub fn invocations(&self) -> u64 {
        let sides = self.module.modes.local_size.unwrap_or_default();
        sides.into_iter().map(u64::from).fold(1, u64::saturating_mul)
    }
}

/// The shared memory that a shader uses, by the rule that GL gives as an upper bound.
pub(crate) fn shared_bytes(module: &Module) -> u64 {
    let layout = MemoryLayout::of_block(Some(Packing::Std430));
    let globals = module.globals.iter().map(|&id| &module[id]);
    let used =
        globals.filter(|it| it.storage == Storage::Shared && it.usage.contains(Usage::REFERENCED));
    used.map(|variable| u64::from(layout.extent(&module.types, variable.ty).stride())).sum()
}

/// A few lines can declare millions of members. This runs first, so that later walks are short.
pub(super) fn check_interface_size(stages: &[LinkedStage]) -> Result<(), Diagnostics> {
    let mut budget = MAX_INTERFACE_BYTES;
    stages.iter().try_for_each(|stage| spend_on_interface(&stage.shader, &mut budget))
}

fn spend_on_interface(shader: &Compiled, budget: &mut u64) -> Result<(), Diagnostics> {
    for variable in shader.globals() {
        let is_walked = match variable.storage {
            _ if variable.ty.numeric().is_some() => false,
            Storage::Input | Storage::Output | Storage::Shared => true,
            Storage::Uniform | Storage::Buffer => {
                variable.is_active() || variable.qualifiers.layout.location.is_some()
            }
            _ => false,
        };
        if is_walked && spend(variable, budget).is_none() {
            let message = format!(
                "with `{}`, the program has more members than {} MiB of reflection can list",
                variable.name(),
                MAX_INTERFACE_BYTES >> 20
            );
            return Err(variable.error(Code::LimitExceeded, message).into());
        }
    }
    Ok(())
}

fn spend(variable: Declared<'_>, budget: &mut u64) -> Option<()> {
    // A member's entry has the name of its block twice.
    let entry = ENTRY_BYTES + 2 * variable.name().len() as u64;
    let types = variable.types();
    match (variable.storage, variable.block()) {
        // Shared variables are only measured, and only the first element of a buffer's member is
        // listed.
        (Storage::Shared, _) => spend_on(variable, variable.ty, (ENTRY_BYTES, None), budget),
        (Storage::Buffer, Some(block)) => block.fields.iter().try_for_each(|field| {
            let ty = types.as_array(field.ty).map_or(field.ty, |(element, _)| element);
            let entry = entry + variable.module().source_name(field.name).len() as u64;
            spend_on(variable, ty, (entry, Some(variable.elements().into())), budget)
        }),
        _ => spend_on(variable, variable.ty, (entry, Some(1)), budget),
    }
}

fn spend_on(
    variable: Declared<'_>,
    ty: TypeId,
    (entry, copies): (u64, Option<u64>),
    budget: &mut u64,
) -> Option<()> {
    let types = variable.types();
    if let Some((basic, length)) = as_leaf(types, ty) {
        // Each sampler, image and counter of an array is bound by itself.
        let is_opaque = !matches!(basic, BasicType::Numeric(_));
        let entries = length.filter(|_| is_opaque).map_or(1, listed);
        let copies = copies.unwrap_or(1).checked_mul(entries.into())?;
        *budget = budget.checked_sub(entry.checked_mul(copies)?)?;
        Some(())
    } else if let Some((element, length)) = types.as_array(ty) {
        let copies = copies.map(|copies| copies.saturating_mul(listed(length).into()));
        spend_on(variable, element, (entry + "[00000]".len() as u64, copies), budget)
    } else {
        fields(types, ty).iter().try_for_each(|field| {
            let name = variable.module().source_name(field.name);
            spend_on(variable, field.ty, (entry + 1 + name.len() as u64, copies), budget)
        })
    }
}
