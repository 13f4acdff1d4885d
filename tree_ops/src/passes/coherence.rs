//! A store in Metal is visible only within its threadgroup, unless the memory is declared coherent,
//! which takes MSL 3.2.
//!
//! That is part of a type, so if one buffer or image is `coherent`, all of its kind become so. On
//! earlier versions a shader is refused if it publishes data: a memory barrier, then an atomic
//! operation with no `barrier()` between them.
//!
//! ```text
//! coherent buffer B { .. } b;      coherent device Block_B& buffer_b
//! coherent uniform image2D i;      metal::texture2d<float, .., metal::memory_coherence_device>
//! ```

use bevel_ast::{
    Capability, ExprId, ExprKind, Features, FunctionId, Memory, Span, Storage, VariableId,
};
use bevel_builtins::BuiltinFunction;

use crate::{Context, Visitor};

pub fn run(cx: &mut Context) {
    let any =
        |storage| cx.globals.iter().any(|&id| cx[id].storage == storage && is_coherent(cx, id));
    let (buffers, images) = (any(Storage::Buffer), any(Storage::Uniform));
    if cx.config.target.supports(Capability::Coherence) {
        (cx.module.modes.coherent_buffers, cx.module.modes.coherent_images) = (buffers, images);
    } else if buffers || images {
        cx.traverse(&mut Publications { fence: None });
    }
}

fn is_coherent(cx: &Context, id: VariableId) -> bool {
    // GLSL makes a `volatile` variable coherent too.
    let says_so = |memory: Memory| memory.intersects(Memory::COHERENT | Memory::VOLATILE);
    let block = || cx.types.as_struct(cx.types.innermost(cx[id].ty));
    says_so(cx[id].qualifiers.memory)
        || cx[id].storage == Storage::Buffer
            && block().is_some_and(|block| {
                block.fields.iter().any(|field| says_so(field.qualifiers.memory))
            })
}

struct Publications {
    /// The last memory barrier of this function, unless a `barrier()` came after it.
    fence: Option<Span>,
}

impl Visitor for Publications {
    const INTEREST: Features = Features::SYNCHRONIZATION.union(Features::IMAGE_CALL);

    fn enter_function(&mut self, _: &mut Context, _: FunctionId) {
        self.fence = None;
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        use BuiltinFunction as F;
        let ExprKind::Builtin(function, _) = cx[id].kind else { return };
        match function {
            F::Barrier => self.fence = None,
            F::MemoryBarrier | F::MemoryBarrierBuffer | F::MemoryBarrierImage => {
                self.fence = Some(cx[id].span);
            }
            F::Atomic(_)
            | F::ImageAtomic(_)
            | F::AtomicCounterIncrement
            | F::AtomicCounterDecrement => {
                if let Some(fence) = self.fence.take() {
                    cx.span = fence;
                    cx.require(Capability::Coherence);
                }
            }
            _ => {}
        }
    }
}
