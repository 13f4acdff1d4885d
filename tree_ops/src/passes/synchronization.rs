//! Metal's atomics work on objects of their own types, and its barriers both wait and order memory.
//!
//! ```text
//! atomicAdd(b.v.y, 1)      metal::atomic_fetch_add_explicit(
//!                              reinterpret_cast<device metal::atomic_int*>(&es_b.es_v) + 1, 1, metal::memory_order_relaxed)
//! ```
//!
//! A memory barrier may stand in divergent code, where a thread must not wait. So it does nothing,
//! and `barrier()` orders every kind of memory that the shader has.

use bevel_ast::{
    AddressSpace, BinaryOp, ExprId, ExprKind, Features, Form, MetalType, StmtId, StmtKind, Storage,
    Type, TypeId,
};
use bevel_builtins::{AtomicOperation, BuiltinFunction};

use crate::build::{Term, and, binary, call, equal, intrinsic, not, subtract, zero};
use crate::{Context, Visitor};

const TOUCHES_MEMORY: Features = Features::WRITES.union(Features::READS);

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Synchronization);
}

struct Synchronization;

impl Visitor for Synchronization {
    const INTEREST: Features = Features::SYNCHRONIZATION;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        use BuiltinFunction as F;
        let (kind, ty) = (cx[id].kind, cx[id].ty);
        let ExprKind::Builtin(function, arguments) = kind else { return };
        let mut operands = cx[arguments].to_vec();
        let lowered = match function {
            F::Atomic(operation) => {
                operands[0] = pointer(cx, operands[0]);
                atomic(cx, operation, ty, operands)
            }
            F::AtomicCounter => relaxed(cx, "atomic_load_explicit", ty, operands),
            F::AtomicCounterIncrement => {
                operands.push(1u32.build(cx));
                atomic(cx, AtomicOperation::Add, ty, operands)
            }
            F::AtomicCounterDecrement => {
                operands.push(1u32.build(cx));
                subtract(relaxed(cx, "atomic_fetch_sub_explicit", ty, operands), 1u32).build(cx)
            }
            F::Barrier => barrier(cx),
            _ if is_memory_barrier(cx, id) => zero(ty).build(cx),
            _ => return,
        };
        cx.replace(id, lowered);
    }

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if matches!(cx[id].kind, StmtKind::Expr(effect) if is_memory_barrier(cx, effect)) {
            cx.replace_stmt(id, StmtKind::EMPTY);
        }
    }
}

fn is_memory_barrier(cx: &Context, id: ExprId) -> bool {
    matches!(cx[id].kind, ExprKind::Builtin(function, arguments)
        if arguments.is_empty() && function != BuiltinFunction::Barrier)
}

fn library_value(cx: &mut Context, name: &'static str, ty: &'static str) -> ExprId {
    let ty = cx.module.types.metal(MetalType::Library(ty));
    intrinsic(Form::Value(name), Features::empty(), ty, ()).build(cx)
}

fn barrier(cx: &mut Context) -> ExprId {
    let mut flags = library_value(cx, "mem_flags::mem_threadgroup", "mem_flags");
    let kinds: Vec<_> =
        cx.globals.iter().map(|&id| (cx[id].storage, cx.types.innermost(cx[id].ty))).collect();
    let has_buffers =
        kinds.iter().any(|&(storage, ty)| storage == Storage::Buffer || ty == TypeId::ATOMIC_UINT);
    let has_images = kinds
        .iter()
        .any(|&(_, ty)| matches!(cx.types.get(ty), Type::Metal(MetalType::Texture { .. })));
    for (is_used, flag) in
        [(has_buffers, "mem_flags::mem_device"), (has_images, "mem_flags::mem_texture")]
    {
        if is_used {
            flags = binary(BinaryOp::BitOr, flags, library_value(cx, flag, "mem_flags")).build(cx);
        }
    }
    intrinsic(Form::Function("threadgroup_barrier"), TOUCHES_MEMORY, TypeId::VOID, (flags,))
        .build(cx)
}

/// A component of a vector has no address, so it is reached from the vector's.
fn pointer(cx: &mut Context, place: ExprId) -> ExprId {
    let is_shared = cx.root_variable(place).is_some_and(|root| cx[root].storage == Storage::Shared);
    let space = if is_shared { AddressSpace::Threadgroup } else { AddressSpace::Device };
    let object =
        MetalType::Library(if cx[place].ty == TypeId::INT { "atomic_int" } else { "atomic_uint" });
    let object = cx.module.types.metal(object);
    let ty = cx.module.types.metal(MetalType::Pointer(space, object));
    let operands = match cx[place].kind {
        ExprKind::Swizzle(vector, selection) => {
            vec![vector, i32::from(selection.components()[0]).build(cx)]
        }
        ExprKind::Index(vector, at) if cx[vector].ty.is_vector() => vec![vector, at],
        _ => vec![place],
    };
    intrinsic(Form::AddressAs, Features::empty(), ty, operands).build(cx)
}

fn relaxed(cx: &mut Context, name: &'static str, ty: TypeId, mut operands: Vec<ExprId>) -> ExprId {
    operands.push(library_value(cx, "memory_order_relaxed", "memory_order"));
    intrinsic(Form::Function(name), TOUCHES_MEMORY, ty, operands).build(cx)
}

fn atomic(
    cx: &mut Context,
    operation: AtomicOperation,
    ty: TypeId,
    operands: Vec<ExprId>,
) -> ExprId {
    let name = match operation {
        AtomicOperation::Add => "atomic_fetch_add_explicit",
        AtomicOperation::Min => "atomic_fetch_min_explicit",
        AtomicOperation::Max => "atomic_fetch_max_explicit",
        AtomicOperation::And => "atomic_fetch_and_explicit",
        AtomicOperation::Or => "atomic_fetch_or_explicit",
        AtomicOperation::Xor => "atomic_fetch_xor_explicit",
        AtomicOperation::Exchange => "atomic_exchange_explicit",
        AtomicOperation::CompareSwap => return compare_swap(cx, ty, operands),
    };
    relaxed(cx, name, ty, operands)
}

/// Metal's exchange can fail although the values match, and then it is tried again.
fn compare_swap(cx: &mut Context, ty: TypeId, operands: Vec<ExprId>) -> ExprId {
    let pointer = cx[operands[0]].ty;
    let helper = cx.helper("compare_and_swap", ([pointer, ty], 0), ty, |cx, body| {
        let object = body.parameter(cx, "object", pointer);
        let (expected, value) =
            (body.parameter(cx, "expected", ty), body.parameter(cx, "value", ty));
        let seen = body.local(cx, "seen", expected);
        let address = cx.module.types.metal(MetalType::Pointer(AddressSpace::Thread, ty));
        let address = intrinsic(Form::AddressOf, Features::empty(), address, (seen,)).build(cx);
        let on_success = library_value(cx, "memory_order_relaxed", "memory_order");
        let operands = vec![object.build(cx), address, value.build(cx), on_success];
        let swapped = relaxed(cx, "atomic_compare_exchange_weak_explicit", TypeId::BOOL, operands);
        let condition = and(not(swapped), equal(seen, expected)).build(cx);
        let retry = StmtKind::While { condition, body: cx.stmt(StmtKind::EMPTY) };
        body.statements.push(cx.stmt(retry));
        body.give(cx, seen);
    });
    call(helper, operands).build(cx)
}
