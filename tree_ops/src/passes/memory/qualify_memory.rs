//! Settles the qualifiers of buffers, counters and images from what the shader does with them.
//!
//! - What is never written is `const`, which a vertex function that returns a position needs.
//! - From MSL 3.2 memory can be coherent across the device. That is part of a type, so if one
//!   buffer or image is `coherent`, all of its kind become so. Before, such a buffer is `volatile`.
//! - Blocks that share a slot are `volatile`, so that no optimizer tells them apart by their types.
//!
//! ```text
//! buffer B { .. } b;  // only read     const device Block_B& buffer_b
//! coherent buffer B { .. } b;          coherent device Block_B& buffer_b
//! coherent uniform image2D i;          metal::texture2d<float, .., metal::memory_coherence_device>
//! ```

use bevel_ast::{
    Capability, Code, Diagnostic, FunctionKind, Memory, Storage, Type, TypeId, Variable, VariableId,
};
use bevel_builtins::Dimension;

use crate::analysis::MemoryUse;
use crate::{Context, Contract, Fact};

/// GLSL makes a `volatile` variable coherent too.
const VISIBLE: Memory = Memory::COHERENT.union(Memory::VOLATILE);

/// What a shader does to tell other work groups that its stores are complete.
const PUBLISHES: MemoryUse =
    MemoryUse::COHERENT_STORES.union(MemoryUse::BARRIERS).union(MemoryUse::DEVICE_ATOMICS);

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::SingleImages, Fact::UpdatesExpanded],
    // It finds stores as GLSL writes them.
    precedes: &[Fact::ImageAccessSettled, Fact::NoAtomics],
    establishes: Fact::MemoryQualified,
};

pub fn run(cx: &mut Context) {
    if !cx.function.resources.has_writable_kinds() {
        return;
    }
    let objects = cx.globals_where(|global| {
        global.storage == Storage::Buffer || is_counter(cx, global) || global.ty.image().is_some()
    });
    if objects.is_empty() {
        return;
    }
    let effects = cx.effects();
    let written: Vec<VariableId> =
        objects.iter().copied().filter(|&id| effects.is_written(id)).collect();
    match cx.function.kind {
        FunctionKind::Vertex | FunctionKind::PostTessellation { .. } => {
            written.iter().for_each(|&id| require_stores(cx, id))
        }
        FunctionKind::Fragment | FunctionKind::Kernel => {}
    }
    if effects.of(cx.main()).memory.contains(PUBLISHES) {
        written.iter().for_each(|&id| refuse_coherent_buffer_image(cx, id));
    }
    cx.module.modes.const_counters = !written.iter().any(|&id| is_counter(cx, &cx[id]));
    for block in cx.globals_where(|global| global.storage == Storage::Buffer) {
        qualify_block(cx, block, &written);
    }
    if cx.plan.target.supports(Capability::Coherence) {
        let any = |storage| {
            objects.iter().any(|&id| {
                cx[id].storage == storage && cx[id].qualifiers.memory.intersects(VISIBLE)
            })
        };
        (cx.module.modes.coherent_buffers, cx.module.modes.coherent_images) =
            (any(Storage::Buffer), any(Storage::Uniform));
    }
    cx.forget_analyses();
}

fn is_counter(cx: &Context, global: &Variable) -> bool {
    cx.types.innermost(global.ty) == TypeId::ATOMIC_UINT
}

/// In early versions a vertex function that stores cannot also return a position.
fn require_stores(cx: &mut Context, object: VariableId) {
    cx.span = cx[object].span;
    let is_image = cx[object].ty.image().is_some();
    cx.require(if is_image { Capability::VertexImageStores } else { Capability::VertexStores });
}

fn refuse_coherent_buffer_image(cx: &mut Context, object: VariableId) {
    if cx[object].ty.image().is_some_and(|image| image.dimension == Dimension::Buffer)
        && cx[object].qualifiers.memory.intersects(VISIBLE)
    {
        let message = "Metal has no `coherent` buffer image to pass data between work groups";
        let error = Diagnostic::error(Code::UnsupportedByMetal, cx[object].span, message);
        cx.refuse(error.with_help("use a `coherent` storage block"));
    }
}

/// Afterwards the block is `readonly` or `coherent` as a whole, and each member `volatile` or not.
fn qualify_block(cx: &mut Context, block: VariableId, written: &[VariableId]) {
    let Type::Struct(id) = cx.types.get(cx.types.innermost(cx[block].ty)) else { return };
    let has_coherence = cx.plan.target.supports(Capability::Coherence);
    let is_aliased = cx.function.resources.is_aliased(block);
    // Any block in its slot may be the one that the others are reached through.
    let may_change = |&other: &VariableId| {
        other == block || is_aliased && cx.function.resources.is_aliased(other)
    };
    let mut whole = if written.iter().any(may_change) { Memory::empty() } else { Memory::READONLY };
    for member in &mut cx.module.types[id].fields {
        let memory = &mut member.qualifiers.memory;
        whole.set(Memory::COHERENT, whole.contains(Memory::COHERENT) || memory.intersects(VISIBLE));
        if is_aliased || memory.contains(Memory::COHERENT) && !has_coherence {
            *memory |= Memory::VOLATILE;
        }
    }
    cx.module[block].qualifiers.memory = whole;
}
