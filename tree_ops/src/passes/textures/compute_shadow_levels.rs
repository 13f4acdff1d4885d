//! `sample_compare` takes fewer ways to choose a level than GLSL's shadow lookups have.
//!
//! Before MSL 2.3 macOS takes only `level(0)`. After that, gradients are dependable on Apple GPUs
//! only, and no target takes a clamp together with another option. So the level is worked out.
//!
//! ```text
//! textureGrad(s, p, vec2(0), vec2(0))      textureLod(s, p, 0.0)
//! textureGrad(s, p, dx, dy)                textureLod(s, p, gradient_lod(dx * size, dy * size))
//! ```
//!
//! Some devices bias an explicit level on an array in a fragment shader. Apple GPUs are given the
//! gradients that stand for that level instead.

use bevel_ast::{Capability, ExprId, Features, Gpu, Intrinsic, TypeId};
use bevel_builtins::Operand::{Bias, Clamp, Coordinates, GradientX, GradientY, Level};
use bevel_builtins::{Dimension, Lookup, Operand, Scalar};

use crate::compose::{
    Body, Repeatable, Term, add, call, cast, component, construct, divide, leading, metal, multiply,
};
use crate::texture::{Texture, TextureCall, on_apple_gpus, on_cube_face};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::TexturesGated, Fact::MetalMeanings],
    precedes: &[],
    establishes: Fact::ShadowLevelsFit,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut ShadowLookups);
}

struct ShadowLookups;

const GRADIENTS: &[Operand] = &[GradientX, GradientY];

impl Visitor for ShadowLookups {
    const INTEREST: Features = Features::RARE_LOOKUP;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let Some(written) = TextureCall::at(cx, id).filter(|call| call.sampler.shadow) else {
            return;
        };
        let call = without_zeros(cx, written);
        let has_zero_level = is_zero(cx, &call, Level);
        let options = Lookup::LEVEL.with(Lookup::BIAS).with(Lookup::GRADIENT).with(Lookup::CLAMP);
        if call.has(options) && !has_zero_level {
            cx.require(Capability::ShadowLevels);
        }
        if written.has(Lookup::CLAMP) {
            cx.require(Capability::LevelClamp);
        }
        let gpu = cx.plan.target.gpu;
        let is_array_level =
            call.has(Lookup::LEVEL) && call.sampler.dimension == Dimension::D2Array;
        let lowered = if lacks_overload(&call) || call.has(Lookup::GRADIENT) && gpu != Gpu::Apple {
            call.through_helper(cx, "shadow_lookup", with_computed_level)
        } else if is_array_level
            && !has_zero_level
            && cx.function.kind.has_derivatives()
            && gpu != Gpu::Other
        {
            call.through_helper(cx, "shadow_array_lookup", with_level_as_gradients)
        } else {
            cx.build(call)
        };
        cx.replace(id, lowered);
    }
}

fn is_zero(cx: &Context, call: &TextureCall, operand: Operand) -> bool {
    let value = call.get(operand).and_then(|argument| cx.constant_value(argument));
    value.is_some_and(|scalars| scalars.iter().all(|&bits| f32::from_bits(bits) == 0.0))
}

/// A zero bias or clamp changes nothing, and zero gradients select the first level.
fn without_zeros(cx: &mut Context, mut call: TextureCall) -> TextureCall {
    for operand in [Bias, Clamp] {
        if is_zero(cx, &call, operand) {
            call = call.without(&[operand]);
        }
    }
    let is_flat = is_zero(cx, &call, GradientX) && is_zero(cx, &call, GradientY);
    if is_zero(cx, &call, Level) || is_flat && !call.has(Lookup::CLAMP) {
        call = call.without(GRADIENTS).with(cx, Level, 0.0f32);
    }
    call
}

/// Whether the MSL specification lists no method for these options.
fn lacks_overload(call: &TextureCall) -> bool {
    if call.has(Lookup::SPARSE) {
        call.has(Lookup::GRADIENT) && call.sampler.dimension.is_cube()
    } else {
        call.has(Lookup::CLAMP) && call.has(Lookup::BIAS.with(Lookup::GRADIENT))
    }
}

fn with_computed_level(cx: &mut Context, body: &mut Body, call: TextureCall) {
    if !lacks_overload(&call) {
        on_apple_gpus(cx, body, |cx, body| {
            let as_written = call.copy(cx);
            body.give(cx, as_written);
        });
    }
    let mut level = unbiased_level(cx, body, &call);
    if let Some(bias) = call.get(Bias) {
        level = cx.build(add(level, bias));
    }
    if let Some(least) = call.get(Clamp) {
        level = cx.build(metal(Intrinsic::Max, TypeId::FLOAT, (level, least)));
    }
    let level = body.local(cx, "lod", level);
    let explicit = call.without(GRADIENTS).without(&[Bias, Clamp]).with(cx, Level, level);
    body.give(cx, explicit);
}

/// The level that GL derives from the lookup's gradients, or else from those of its position.
fn unbiased_level(cx: &mut Context, body: &mut Body, lookup: &TextureCall) -> ExprId {
    let size = size_in_texels(cx, body, lookup);
    let dimension = lookup.sampler.dimension;
    let position = || leading(lookup.again(Coordinates), dimension.axes());
    let [dx, dy] = [(GradientX, Intrinsic::Dfdx), (GradientY, Intrinsic::Dfdy)].map(
        |(operand, derivative)| {
            let ty = TypeId::vector(Scalar::Float, dimension.axes());
            let mut gradient = lookup
                .get(operand)
                .unwrap_or_else(|| cx.build(metal(derivative, ty, (position(),))));
            if dimension.is_cube() {
                let onto_face =
                    on_cube_face(cx, "face_gradient", TypeId::VEC2, |cx, _, projected, m| {
                        cx.build(divide(projected, multiply(2.0f32, m)))
                    });
                gradient = cx.build(call(onto_face, (position(), gradient)));
            }
            cx.build(multiply(gradient, size))
        },
    );
    let level = cx.helper("gradient_lod", ([TypeId::VEC2; 2], 0), TypeId::FLOAT, |cx, body| {
        let [dx, dy] = ["dx", "dy"].map(|name| body.parameter(cx, name, TypeId::VEC2));
        let [dx, dy] = [dx, dy].map(|step| metal(Intrinsic::LengthSquared, TypeId::FLOAT, (step,)));
        let longest = body.local(cx, "longest", metal(Intrinsic::Max, TypeId::FLOAT, (dx, dy)));
        // Fast math has no infinity to give for the logarithm of zero.
        let positive = metal(Intrinsic::Max, TypeId::FLOAT, (longest, 1e-30f32));
        body.give(cx, multiply(0.5f32, metal(Intrinsic::Log2, TypeId::FLOAT, (positive,))));
    });
    cx.build(call(level, (dx, dy)))
}

fn size_in_texels(cx: &mut Context, body: &mut Body, call: &TextureCall) -> Repeatable {
    let texture =
        Texture { handle: Repeatable::name(call.handle), dimension: call.sampler.dimension };
    let extents = construct(TypeId::vector(Scalar::Uint, 2), texture.extents(cx, None));
    Repeatable::name(body.local(cx, "size", cast(Scalar::Float, extents)).build(cx))
}

fn with_level_as_gradients(cx: &mut Context, body: &mut Body, call: TextureCall) {
    let serves_others = on_apple_gpus(cx, body, |cx, body| {
        let size = size_in_texels(cx, body, &call);
        let scale = metal(Intrinsic::Exp2, TypeId::FLOAT, (call.again(Level),));
        let pitch = body.local(cx, "pitch", divide(scale, size));
        let by_gradients = (call.copy(cx).without(&[Level]))
            .with(cx, GradientX, construct(TypeId::VEC2, (component(pitch, 0), 0.0f32)))
            .with(cx, GradientY, construct(TypeId::VEC2, (0.0f32, component(pitch, 1))));
        body.give(cx, by_gradients);
    });
    if serves_others {
        body.give(cx, call);
    }
}
