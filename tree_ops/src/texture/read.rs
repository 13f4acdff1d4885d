//! Reading one texel, and what sparse methods return.

use bevel_ast::{ExprId, Intrinsic, MetalType, TypeId};
use bevel_builtins::{Operand, Scalar};

use super::{Texel, Texture, TextureCall};
use crate::Context;
use crate::compose::{
    Body, Repeatable, Term, add, cast, component, conditional, construct, leading, metal, not,
    update, zero,
};
use crate::plan::Guards;

impl TextureCall {
    /// Inside a helper, the texel that a fetch names. The offset is added without overflow.
    pub fn texel(&self, cx: &mut Context, body: &mut Body) -> Texel {
        let dimension = self.sampler.dimension;
        let mut position = cx.build(cast(Scalar::Uint, self.argument(Operand::Coordinates)));
        let mut offset = self.get(Operand::Offset).map(|offset| cast(Scalar::Uint, offset));
        if let Some(offset) = offset.take_if(|_| !dimension.is_array()) {
            position = cx.build(add(position, offset));
        }
        let position = body.local(cx, "at", position);
        if let Some(offset) = offset {
            body.evaluate(cx, update(bevel_ast::BinaryOp::Add, leading(position, 2), offset));
        }
        Texel {
            texture: Texture { handle: Repeatable::name(self.handle), dimension },
            position,
            selector: self.get(Operand::Level).or(self.get(Operand::Sample)).map(Repeatable::name),
        }
    }
}

impl Texel {
    /// Calls a method with `before`, the address and `after` as its arguments.
    pub fn apply(
        self,
        cx: &mut Context,
        (method, ty): (Intrinsic, TypeId),
        before: &[ExprId],
        after: &[ExprId],
    ) -> ExprId {
        let operands = [&[cx.build(self.texture)], before, &self.address(cx), after].concat();
        cx.build(metal(method, ty, operands))
    }

    /// Returns its value. Out of range Metal gives zero, but 1 for an absent alpha, where WebGL wants 0.
    pub fn give_value(self, cx: &mut Context, body: &mut Body, ty: TypeId) {
        let value = self.apply(cx, (Intrinsic::Read, ty), &[], &[]);
        if !cx.guards(Guards::ZERO_ABSENT_ALPHA) {
            return body.give(cx, value);
        }
        let exists = self.exists(cx, body);
        let (exists, texel) = (body.local(cx, "exists", exists), body.local(cx, "texel", value));
        let alpha = cx.build(component(texel, 3));
        let scalar = cx[alpha].ty;
        let alpha = metal(Intrinsic::Select, scalar, (zero(scalar), alpha, exists));
        body.give(cx, construct(ty, (leading(texel, 3), alpha)));
    }

    /// Stores its value in `texel`, and returns its residency code.
    pub fn give_sparse_value(
        self,
        cx: &mut Context,
        body: &mut Body,
        texel: Repeatable,
        ty: TypeId,
    ) {
        if cx.guards(Guards::BOUND_TEXEL_FETCHES) {
            let exists = self.exists(cx, body);
            body.when(cx, not(exists), |cx, body| {
                body.assign(cx, texel, zero(ty));
                body.give(cx, RESIDENT);
            });
        }
        give_residency(cx, body, texel, |cx, color| {
            self.apply(cx, (Intrinsic::SparseRead, color), &[], &[])
        });
    }
}

/// The residency code of a lookup that found every texel. Other lookups have 1.
pub const RESIDENT: i32 = 0;

/// Stores the value of a `sparse_color`, which `look_up` gets the type of, and returns its code.
pub fn give_residency(
    cx: &mut Context,
    body: &mut Body,
    texel: impl Term,
    look_up: impl FnOnce(&mut Context, TypeId) -> ExprId,
) {
    let texel = texel.build(cx);
    let ty = cx[texel].ty;
    let color = cx.module.types.metal(MetalType::SparseColor(ty));
    let found = look_up(cx, color);
    let found = body.local(cx, "found", found);
    body.assign(cx, texel, metal(Intrinsic::SparseValue, ty, (found,)));
    body.give(
        cx,
        conditional(metal(Intrinsic::IsResident, TypeId::BOOL, (found,)), RESIDENT, 1i32),
    );
}
