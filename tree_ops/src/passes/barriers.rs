//! Before MSL 3.2 Metal has one barrier, which both orders memory and waits for the threadgroup.
//!
//! So `barrier()` orders every kind of memory that the shader has. A memory barrier becomes a fence
//! where there is one. Otherwise it becomes that barrier if every thread must reach it, and nothing
//! elsewhere, since a thread must not wait in divergent code.
//!
//! ```text
//! memoryBarrierShared(); barrier();    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
//! ```

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, Form, FunctionId, MetalType, StmtId, StmtKind, Storage,
    Type, TypeId,
};
use bevel_builtins::{BuiltinFunction, Stage};

use super::atomics::{TOUCHES_MEMORY, library_value};
use crate::build::{Term, binary, intrinsic, zero};
use crate::{Context, Visitor};

const SHARED: &str = "mem_flags::mem_threadgroup";
const BUFFERS: &str = "mem_flags::mem_device";
const IMAGES: &str = "mem_flags::mem_texture";

pub fn run(cx: &mut Context) {
    if !cx.features().contains(Features::SYNCHRONIZATION) {
        return;
    }
    let globals = || cx.globals.iter().map(|&id| (cx[id].storage, cx.types.innermost(cx[id].ty)));
    let has_buffers =
        globals().any(|(storage, ty)| storage == Storage::Buffer || ty == TypeId::ATOMIC_UINT);
    let has_images =
        globals().any(|(_, ty)| matches!(cx.types.get(ty), Type::Metal(MetalType::Texture { .. })));
    let kinds =
        [(cx.stage == Stage::Compute, SHARED), (has_buffers, BUFFERS), (has_images, IMAGES)];
    let memories =
        kinds.into_iter().filter_map(|(is_used, flag)| is_used.then_some(flag)).collect();
    cx.traverse(&mut Barriers { memories, all_threads_finish: false, dropped: None });
}

struct Barriers {
    /// The flags of the kinds of memory that the shader has.
    memories: Vec<&'static str>,
    /// Whether the visited function is a kernel's `main`, and no thread leaves it early.
    all_threads_finish: bool,
    dropped: Option<ExprId>,
}

impl Visitor for Barriers {
    const INTEREST: Features = Features::SYNCHRONIZATION;

    fn enter_function(&mut self, cx: &mut Context, id: FunctionId) {
        self.all_threads_finish = cx.stage == Stage::Compute
            && id == cx.main()
            && !cx[cx.body(id)].features.contains(Features::RETURN);
    }

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        use BuiltinFunction as F;
        let ExprKind::Builtin(function, _) = cx[id].kind else { return };
        let (asked, scope): (&[&str], _) = match function {
            F::Barrier | F::GroupMemoryBarrier => {
                (&[SHARED, BUFFERS, IMAGES], "thread_scope_threadgroup")
            }
            F::MemoryBarrierShared => (&[SHARED], "thread_scope_threadgroup"),
            F::MemoryBarrier => (&[SHARED, BUFFERS, IMAGES], "thread_scope_device"),
            F::MemoryBarrierBuffer | F::MemoryBarrierAtomicCounter => {
                (&[BUFFERS], "thread_scope_device")
            }
            F::MemoryBarrierImage => (&[IMAGES], "thread_scope_device"),
            _ => return,
        };
        let mut flags = None;
        for &memory in self.memories.iter().filter(|memory| asked.contains(memory)) {
            let flag = library_value(cx, memory, "mem_flags");
            flags =
                Some(flags.map_or(flag, |flags| binary(BinaryOp::BitOr, flags, flag).build(cx)));
        }
        let call = |name, operands: Vec<ExprId>| {
            intrinsic(Form::Function(name), TOUCHES_MEMORY, TypeId::VOID, operands)
        };
        match flags {
            Some(flags) if function != F::Barrier && cx.config.target.has_memory_fences() => {
                let order = library_value(cx, "memory_order_seq_cst", "memory_order");
                let scope = library_value(cx, scope, "thread_scope");
                cx.replace(id, call("atomic_thread_fence", vec![flags, order, scope]));
            }
            Some(flags)
                if function == F::Barrier || asked != [SHARED] && self.is_reached_by_all(cx) =>
            {
                cx.replace(id, call("threadgroup_barrier", vec![flags]));
            }
            _ => {
                self.dropped = Some(id);
                cx.replace(id, zero(TypeId::VOID));
            }
        }
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if self.dropped.is_some_and(|dropped| cx[id].kind == StmtKind::Expr(dropped)) {
            cx.replace_stmt(id, StmtKind::EMPTY);
        }
    }
}

impl Barriers {
    fn is_reached_by_all(&self, cx: &Context) -> bool {
        let is_unconditional = |node| {
            matches!(node, bevel_ast::Node::Stmt(id)
                if matches!(cx[id].kind, StmtKind::Expr(_) | StmtKind::Block(_) | StmtKind::Group(_)))
        };
        self.all_threads_finish && cx.ancestors().all(is_unconditional)
    }
}
