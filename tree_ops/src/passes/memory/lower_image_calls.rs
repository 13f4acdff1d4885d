//! Metal reads and writes an image with methods that take the face and the layer on their own.
//!
//! A thread sees its own write only after a fence, and a fence also makes a `volatile` load a new
//! one. Atomic methods work on four components, and their compare-and-swap may fail for no reason.
//!
//! ```text
//! imageStore(a, at, color)       a.write(color, uint2(at)); a.fence();
//! imageAtomicAdd(a, at, 1u)      a.atomic_fetch_add(uint2(at), uint4(1u)).x
//! ```

use bevel_ast::{
    Access, AddressSpace, Capability, Direction, ExprId, ExprKind, Features, Intrinsic, List,
    Memory, MetalType, StmtKind, Storage, Type, TypeId, VariableId,
};
use bevel_builtins::{AtomicOperation, BuiltinFunction as F, Scalar};

use super::lower_barriers::{self, Scope};
use crate::analysis::MemoryUse;
use crate::compose::{
    Body, Repeatable, Term, Terms, after, and, bit_cast, call, cast, component, construct, convert,
    equal, metal, not,
};
use crate::texture::{Texel, Texture};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::ImageAccessSettled, Fact::MetalMeanings],
    precedes: &[],
    establishes: Fact::NoImageCalls,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Images);
}

struct Images;

impl Visitor for Images {
    const INTEREST: Features = Features::IMAGE_CALL;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (ExprKind::Builtin(function, arguments), result) = (cx[id].kind, cx[id].ty) else {
            return;
        };
        let Some(&image) = cx[arguments].first() else { return };
        let ty = cx[image].ty;
        let Type::Metal(MetalType::Texture { dimension, texel, access, .. }) = cx.types.get(ty)
        else {
            return;
        };
        if function == F::ImageSize {
            let mut steps = Vec::new();
            let size = Texture { handle: cx.share(&mut steps, image), dimension }.size(cx, None);
            return cx.replace(id, after(steps, size));
        }
        let refetches = function.reads_memory() && must_refetch(cx, image, access);
        let value = cx[arguments].get(2).map_or(result, |&value| cx[value].ty);
        let use_of = ImageCall { function, arguments, result, refetches };
        let lowered = match texel == Scalar::Uint && value.scalar() == Some(Scalar::Float) {
            true => use_of.through_view(cx),
            false => use_of.lower(cx),
        };
        cx.replace(id, lowered);
    }
}

#[derive(Clone, Copy)]
struct ImageCall {
    function: F,
    arguments: List<ExprId>,
    result: TypeId,
    refetches: bool,
}

impl ImageCall {
    fn lower(self, cx: &mut Context) -> ExprId {
        let Self { function, arguments, result, refetches } = self;
        let ty = cx[cx[arguments][0]].ty;
        let Type::Metal(MetalType::Texture { dimension, texel, access, .. }) = cx.types.get(ty)
        else {
            unreachable!("the first argument is an image")
        };
        let key = ([ty; 2], refetches.into());
        let helper = cx.helper(helper_name(function), key, result, |cx, body| {
            let [image, position, first, second] =
                declare_parameters(cx, body, function, arguments);
            let texture = Texture { handle: Repeatable::name(cx.build(image)), dimension };
            let position = body.local(cx, "at", cast(Scalar::Uint, position));
            let at = Texel { texture, position, selector: None };
            let color = TypeId::vector(texel, 4);
            if refetches && access == Access::ReadWrite {
                body.evaluate(cx, fence(texture));
            } else if refetches {
                let fence = lower_barriers::fence(cx, MemoryUse::IMAGES, Scope::Device);
                body.evaluate(cx, fence);
            }
            match function {
                F::ImageStore => store(cx, body, at, first, access),
                F::ImageAtomic(operation) => {
                    atomic(cx, body, at, operation, [first, second], color)
                }
                F::SparseImageLoad => {
                    let destination = Repeatable::name(cx.build(first));
                    at.give_sparse_value(cx, body, destination, color);
                }
                _ => at.give_value(cx, body, color),
            }
        });
        call(helper, arguments).build(cx)
    }

    /// For an `r32f` image that Metal sees as one of `uint`.
    fn through_view(self, cx: &mut Context) -> ExprId {
        if self.function == F::SparseImageLoad {
            return self.sparse_through_view(cx);
        }
        let mut all = cx[self.arguments].to_vec();
        if let Some(value) = all.get_mut(2) {
            let bits = cx[*value].ty.with_scalar(Scalar::Uint);
            *value = bit_cast(bits, cast(Scalar::Float, *value)).build(cx);
        }
        let result = if self.result == TypeId::VOID {
            self.result
        } else {
            self.result.with_scalar(Scalar::Uint)
        };
        let bits = Self { arguments: all.build_all(cx), result, ..self }.lower(cx);
        as_floats(cx, bits)
    }

    fn sparse_through_view(self, cx: &mut Context) -> ExprId {
        let key = ([cx[cx[self.arguments][0]].ty; 2], self.refetches.into());
        let helper = cx.helper("sparse_float_load", key, self.result, |cx, body| {
            let [image, position, texel, _] =
                declare_parameters(cx, body, self.function, self.arguments);
            let bits = body.unset_local(cx, "bits", TypeId::vector(Scalar::Uint, 4));
            let code = Self { arguments: (image, position, bits).build_all(cx), ..self }.lower(cx);
            let (code, bits) = (body.local(cx, "code", code), bits.build(cx));
            let floats = as_floats(cx, bits);
            body.assign(cx, texel, floats);
            body.give(cx, code);
        });
        call(helper, self.arguments).build(cx)
    }
}

fn as_floats(cx: &mut Context, bits: ExprId) -> ExprId {
    match cx[bits].ty {
        TypeId::VOID => bits,
        TypeId::UINT => bit_cast(TypeId::FLOAT, bits).build(cx),
        ty => {
            let helper = cx.helper("float_texel", ([ty; 2], 0), TypeId::VEC4, |cx, body| {
                let bits = body.parameter(cx, "bits", ty);
                let red = bit_cast(TypeId::FLOAT, component(bits, 0));
                let alpha = cast(Scalar::Float, component(bits, 3));
                body.give(cx, construct(TypeId::VEC4, (red, 0.0, 0.0, alpha)));
            });
            call(helper, (bits,)).build(cx)
        }
    }
}

/// Whether a load is of a `volatile` image that the shader could change, by any of its images.
fn must_refetch(cx: &mut Context, image: ExprId, access: Access) -> bool {
    let is_volatile = |id: VariableId| cx[id].qualifiers.memory.contains(Memory::VOLATILE);
    cx.root_variable(image).is_some_and(is_volatile)
        && cx.needs.image_access.iter().any(|&(_, access)| access != Access::Read)
        && (access == Access::ReadWrite || cx.require(Capability::VolatileImages))
}

const fn helper_name(function: F) -> &'static str {
    match function {
        F::ImageStore => "image_store",
        F::SparseImageLoad => "sparse_image_load",
        F::ImageAtomic(operation) => atomic_names(operation).0,
        _ => "image_load",
    }
}

/// The helper and Metal's method.
const fn atomic_names(operation: AtomicOperation) -> (&'static str, Intrinsic) {
    match operation {
        AtomicOperation::Add => ("image_atomic_add", Intrinsic::TexelAdd),
        AtomicOperation::Min => ("image_atomic_min", Intrinsic::TexelMin),
        AtomicOperation::Max => ("image_atomic_max", Intrinsic::TexelMax),
        AtomicOperation::And => ("image_atomic_and", Intrinsic::TexelAnd),
        AtomicOperation::Or => ("image_atomic_or", Intrinsic::TexelOr),
        AtomicOperation::Xor => ("image_atomic_xor", Intrinsic::TexelXor),
        AtomicOperation::Exchange => ("image_atomic_exchange", Intrinsic::TexelExchange),
        AtomicOperation::CompareSwap => ("image_compare_swap", Intrinsic::TexelCompareSwap),
    }
}

/// A parameter for each argument. The last one fills the places that are left.
fn declare_parameters(
    cx: &mut Context,
    body: &mut Body,
    function: F,
    arguments: List<ExprId>,
) -> [VariableId; 4] {
    let count = arguments.len();
    for at in 0..count {
        let name =
            ["image", "position", if count == 4 { "expected" } else { "value" }, "value"][at];
        let is_out = function.out_parameters(count) >> at & 1 != 0;
        let storage = Storage::Parameter(if is_out { Direction::Out } else { Direction::In });
        body.parameter_with(cx, name, cx[cx[arguments][at]].ty, storage);
    }
    std::array::from_fn(|at| body.parameters[at.min(count - 1)])
}

fn fence(texture: Texture) -> impl Term {
    metal(Intrinsic::TextureFence, TypeId::VOID, (texture,))
}

/// Metal ignores a store out of range, as GL does.
fn store(cx: &mut Context, body: &mut Body, at: Texel, value: VariableId, access: Access) {
    let value = cx.build(value);
    let write = at.apply(cx, (Intrinsic::Write, TypeId::VOID), &[value], &[]);
    body.evaluate(cx, write);
    if access == Access::ReadWrite {
        body.evaluate(cx, fence(at.texture));
    }
}

/// Metal says nothing of an atomic operation out of range, and GL says that it has no effect.
fn atomic(
    cx: &mut Context,
    body: &mut Body,
    at: Texel,
    operation: AtomicOperation,
    [expected, value]: [VariableId; 2],
    color: TypeId,
) {
    let (exists, leave) = (at.exists(cx, body), cx.return_zero(cx[value].ty));
    body.statements.push(cx.when(not(exists), leave));
    let (method, value) = (atomic_names(operation).1, cx.build(convert(color, value)));
    let old = if operation == AtomicOperation::CompareSwap {
        let old = body.local(cx, "old", convert(color, expected));
        let pointer = cx.module.types.metal(MetalType::Pointer(AddressSpace::Thread, color));
        let seen = cx.build(metal(Intrinsic::AddressOf, pointer, (old,)));
        let swapped = at.apply(cx, (method, TypeId::BOOL), &[], &[seen, value]);
        let condition = cx.build(and(not(swapped), equal(component(old, 0), expected)));
        let nothing = Body::nested(cx, |_, _| {});
        body.statements.push(cx.stmt(StmtKind::While { condition, body: nothing }));
        old
    } else {
        let old = at.apply(cx, (method, color), &[], &[value]);
        body.local(cx, "old", old)
    };
    body.evaluate(cx, fence(at.texture));
    body.give(cx, component(old, 0));
}
