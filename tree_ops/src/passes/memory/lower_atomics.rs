//! Metal's atomics work on objects of their own types.
//!
//! ```text
//! atomicAdd(b.v.y, 1)      metal::atomic_fetch_add_explicit(
//!                              reinterpret_cast<device metal::atomic_int*>(&es_b.es_v) + 1, 1, metal::memory_order_relaxed)
//! ```

use bevel_ast::{
    AddressSpace, ExprId, ExprKind, Features, Intrinsic, LibraryType, MetalType, StmtKind, Storage,
    TypeId,
};
use bevel_builtins::{AtomicOperation, BuiltinFunction};

use crate::compose::{Term, address_as, and, call, equal, library_value, metal, not, subtract};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract =
    Contract { requires: &[Fact::MetalMeanings], precedes: &[], establishes: Fact::NoAtomics };

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Atomics);
}

struct Atomics;

impl Visitor for Atomics {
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
            F::AtomicCounter => relaxed(cx, Intrinsic::AtomicLoad, ty, operands),
            F::AtomicCounterIncrement => {
                operands.push(1u32.build(cx));
                atomic(cx, AtomicOperation::Add, ty, operands)
            }
            F::AtomicCounterDecrement => {
                operands.push(1u32.build(cx));
                subtract(relaxed(cx, Intrinsic::AtomicSubtract, ty, operands), 1u32).build(cx)
            }
            _ => return,
        };
        cx.replace(id, lowered);
    }
}

/// A component of a vector has no address, so it is reached from the vector's.
fn pointer(cx: &mut Context, place: ExprId) -> ExprId {
    let is_shared = cx.root_variable(place).is_some_and(|root| cx[root].storage == Storage::Shared);
    let space = if is_shared { AddressSpace::Threadgroup } else { AddressSpace::DEVICE };
    let is_signed = cx[place].ty == TypeId::INT;
    let object =
        cx.library_type(if is_signed { LibraryType::AtomicInt } else { LibraryType::AtomicUint });
    let operands = match cx[place].kind {
        ExprKind::Swizzle(vector, selection) => {
            vec![vector, i32::from(selection.components()[0]).build(cx)]
        }
        ExprKind::Index(vector, at) if cx[vector].ty.is_vector() => vec![vector, at],
        _ => vec![place],
    };
    address_as(space, object, operands).build(cx)
}

fn relaxed(cx: &mut Context, callee: Intrinsic, ty: TypeId, mut operands: Vec<ExprId>) -> ExprId {
    operands.push(library_value(Intrinsic::RelaxedOrder, ()).build(cx));
    metal(callee, ty, operands).build(cx)
}

fn atomic(
    cx: &mut Context,
    operation: AtomicOperation,
    ty: TypeId,
    operands: Vec<ExprId>,
) -> ExprId {
    let callee = match operation {
        AtomicOperation::Add => Intrinsic::AtomicAdd,
        AtomicOperation::Min => Intrinsic::AtomicMin,
        AtomicOperation::Max => Intrinsic::AtomicMax,
        AtomicOperation::And => Intrinsic::AtomicAnd,
        AtomicOperation::Or => Intrinsic::AtomicOr,
        AtomicOperation::Xor => Intrinsic::AtomicXor,
        AtomicOperation::Exchange => Intrinsic::AtomicExchange,
        AtomicOperation::CompareSwap => return compare_swap(cx, ty, operands),
    };
    relaxed(cx, callee, ty, operands)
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
        let address = metal(Intrinsic::AddressOf, address, (seen,)).build(cx);
        let on_success = library_value(Intrinsic::RelaxedOrder, ()).build(cx);
        let operands = vec![object.build(cx), address, value.build(cx), on_success];
        let swapped = relaxed(cx, Intrinsic::AtomicCompareSwap, TypeId::BOOL, operands);
        let condition = and(not(swapped), equal(seen, expected)).build(cx);
        let retry = StmtKind::While { condition, body: cx.stmt(StmtKind::EMPTY) };
        body.statements.push(cx.stmt(retry));
        body.give(cx, seen);
    });
    call(helper, operands).build(cx)
}
