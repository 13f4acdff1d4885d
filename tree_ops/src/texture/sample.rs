//! Metal's sampling and gathering methods.

use bevel_ast::{ExprId, Intrinsic, LibraryType, TypeId};
use bevel_builtins::{Dimension, Lookup, Operand, Scalar};

use super::{Texture, TextureCall};
use crate::Context;
use crate::compose::{
    Repeatable, Term, add, after, call, cast, component, conditional, divide, leading,
    library_value, metal, subtract, term, zero,
};
use crate::plan::DepthFormat;

impl TextureCall {
    /// The method call, of type `ty`, for any lookup but a fetch.
    pub fn sample(self, cx: &mut Context, ty: TypeId) -> ExprId {
        let (mut steps, mut arguments) = (Vec::new(), Vec::with_capacity(8));
        let handle = cx.share(&mut steps, self.handle);
        let texture = Texture { handle, dimension: self.sampler.dimension };
        let state = cx.library_type(LibraryType::Sampler);
        arguments
            .extend([cx.build(texture), cx.build(metal(Intrinsic::SamplerOf, state, (handle,)))]);
        self.add_position(cx, texture, &mut steps, &mut arguments);
        self.add_options(cx, &mut arguments);
        cx.build(after(steps, metal(self.method(), ty, arguments)))
    }

    fn method(&self) -> Intrinsic {
        match (self.has(Lookup::SPARSE), self.has(Lookup::GATHER), self.sampler.shadow) {
            (false, false, false) => Intrinsic::Sample,
            (false, false, true) => Intrinsic::SampleCompare,
            (false, true, false) => Intrinsic::Gather,
            (false, true, true) => Intrinsic::GatherCompare,
            (true, false, false) => Intrinsic::SparseSample,
            (true, false, true) => Intrinsic::SparseSampleCompare,
            (true, true, false) => Intrinsic::SparseGather,
            (true, true, true) => Intrinsic::SparseGatherCompare,
        }
    }

    /// GLSL packs the position, the layer, the reference and the divisor into one vector.
    fn add_position(
        &self,
        cx: &mut Context,
        texture: Texture,
        steps: &mut Vec<ExprId>,
        arguments: &mut Vec<ExprId>,
    ) {
        let (packed, dimension) = (self.argument(Operand::Coordinates), self.sampler.dimension);
        let axes = dimension.axes();
        if cx[packed].ty == TypeId::vector(Scalar::Float, axes) {
            arguments.push(packed);
        } else {
            let packed = cx.share(steps, packed);
            arguments.push(cx.build(self.projected(leading(packed, axes), packed)));
            if dimension.is_array() {
                arguments.push(nearest_layer(cx, component(packed, axes), texture));
            }
            if self.sampler.shadow && self.get(Operand::Reference).is_none() {
                let reference = component(packed, axes + u8::from(dimension.is_array()));
                let reference = cx.build(self.projected(reference, packed));
                arguments.push(clamped_reference(cx, steps, reference, texture));
            }
        }
        if let Some(reference) = self.get(Operand::Reference) {
            arguments.push(clamped_reference(cx, steps, reference, texture));
        }
    }

    /// A part of the coordinates, divided by their last component if the lookup is projective.
    pub fn projected<T: Term>(&self, part: T, packed: Repeatable) -> impl Term + use<T> {
        let (coordinates, divides) =
            (self.argument(Operand::Coordinates), self.has(Lookup::PROJECTIVE));
        term(move |cx| match cx[coordinates].ty.numeric().filter(|_| divides) {
            Some(vector) => cx.build(divide(part, component(packed, vector.rows - 1))),
            None => cx.build(part),
        })
    }

    /// The level options come first, then the offset, then the component to gather.
    fn add_options(&self, cx: &mut Context, arguments: &mut Vec<ExprId>) {
        let dimension = self.sampler.dimension;
        if let (Some(dx), Some(dy)) = (self.get(Operand::GradientX), self.get(Operand::GradientY)) {
            let option = match dimension {
                Dimension::Cube | Dimension::CubeArray => Intrinsic::GradientCube,
                Dimension::D3 => Intrinsic::Gradient3d,
                _ => Intrinsic::Gradient2d,
            };
            arguments.push(library_value(option, (dx, dy)).build(cx));
        }
        let scalars = [
            (Operand::Level, Intrinsic::Level),
            (Operand::Bias, Intrinsic::Bias),
            (Operand::Clamp, Intrinsic::MinLodClamp),
        ];
        for (operand, option) in scalars {
            arguments
                .extend(self.get(operand).map(|value| library_value(option, (value,)).build(cx)));
        }
        arguments.extend(self.get(Operand::Offset));
        if let Some(selected @ 1..) = self.component(cx) {
            if !dimension.is_cube() && !self.has(Lookup::OFFSET) {
                arguments.push(cx.build(zero(TypeId::vector(Scalar::Int, 2))));
            }
            let channels = [Intrinsic::ComponentY, Intrinsic::ComponentZ, Intrinsic::ComponentW];
            arguments.push(library_value(channels[selected as usize - 1], ()).build(cx));
        }
    }
}

/// GL clamps the reference for fixed-point depth, which Apple's GPUs store as floats.
fn clamped_reference(
    cx: &mut Context,
    steps: &mut Vec<ExprId>,
    reference: ExprId,
    texture: Texture,
) -> ExprId {
    const FLOAT: TypeId = TypeId::FLOAT;
    if cx.modes.mixed_depth_formats {
        let reference = cx.share(steps, reference);
        let is_fixed_point = metal(Intrinsic::IsFixedPoint, TypeId::BOOL, (texture.handle,));
        cx.build(conditional(
            is_fixed_point,
            metal(Intrinsic::Saturate, FLOAT, (reference,)),
            reference,
        ))
    } else if cx.function.resources.has_depth(DepthFormat::FixedPoint) {
        cx.build(metal(Intrinsic::Saturate, FLOAT, (reference,)))
    } else {
        reference
    }
}

/// GL rounds a layer, halves upwards, and clamps it. `fmin` also turns NaN into a layer.
fn nearest_layer(cx: &mut Context, layer: impl Term, texture: Texture) -> ExprId {
    const FLOAT: TypeId = TypeId::FLOAT;
    let helper = cx.helper("nearest_layer", ([FLOAT; 2], 0), TypeId::UINT, |cx, body| {
        let layer = body.parameter(cx, "layer", FLOAT);
        let count = body.parameter(cx, "count", TypeId::UINT);
        let rounded = metal(Intrinsic::Floor, FLOAT, (add(layer, 0.5f32),));
        let capped =
            metal(Intrinsic::Fmin, FLOAT, (rounded, subtract(cast(Scalar::Float, count), 1.0f32)));
        body.give(cx, cast(Scalar::Uint, metal(Intrinsic::Fmax, FLOAT, (capped, 0.0f32))));
    });
    cx.build(call(helper, (layer, texture.query(Intrinsic::GetArraySize))))
}
