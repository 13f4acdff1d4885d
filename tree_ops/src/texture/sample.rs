//! Metal's sampling and gathering methods.

use bevel_ast::{ExprId, Features, Form, MetalType, TypeId};
use bevel_builtins::{Dimension, Lookup, Operand, Scalar};

use super::{Texture, TextureCall};
use crate::build::{
    Repeatable, Term, Terms, add, after, call, cast, component, conditional, divide, intrinsic,
    leading, member, metal, method, subtract, term, zero,
};
use crate::{Context, DepthFormat};

impl TextureCall {
    /// The method call, of type `ty`, for any lookup but a fetch.
    pub fn sample(self, cx: &mut Context, ty: TypeId) -> ExprId {
        let (mut steps, mut arguments) = (Vec::new(), Vec::with_capacity(8));
        let handle = cx.share(&mut steps, self.handle);
        let texture = Texture { handle, dimension: self.sampler.dimension };
        let state = cx.module.types.metal(MetalType::Library("sampler"));
        arguments.extend([cx.build(texture), cx.build(member(handle, "sampler", state))]);
        self.add_position(cx, texture, &mut steps, &mut arguments);
        self.add_options(cx, &mut arguments);
        cx.build(after(steps, method(self.method_name(), ty, arguments)))
    }

    fn method_name(&self) -> &'static str {
        match (self.has(Lookup::SPARSE), self.has(Lookup::GATHER), self.sampler.shadow) {
            (false, false, false) => "sample",
            (false, false, true) => "sample_compare",
            (false, true, false) => "gather",
            (false, true, true) => "gather_compare",
            (true, false, false) => "sparse_sample",
            (true, false, true) => "sparse_sample_compare",
            (true, true, false) => "sparse_gather",
            (true, true, true) => "sparse_gather_compare",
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
            let name = match dimension {
                Dimension::Cube | Dimension::CubeArray => "gradientcube",
                Dimension::D3 => "gradient3d",
                _ => "gradient2d",
            };
            arguments.push(option(cx, name, (dx, dy)));
        }
        let scalars =
            [(Operand::Level, "level"), (Operand::Bias, "bias"), (Operand::Clamp, "min_lod_clamp")];
        for (operand, name) in scalars {
            arguments.extend(self.get(operand).map(|value| option(cx, name, (value,))));
        }
        arguments.extend(self.get(Operand::Offset));
        if let Some(selected @ 1..) = self.component(cx) {
            if !dimension.is_cube() && !self.has(Lookup::OFFSET) {
                arguments.push(cx.build(zero(TypeId::vector(Scalar::Int, 2))));
            }
            let name = ["component::y", "component::z", "component::w"][selected as usize - 1];
            let ty = cx.module.types.metal(MetalType::Library("component"));
            arguments.push(cx.build(intrinsic(Form::Value(name), Features::empty(), ty, ())));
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
        let is_fixed_point = member(texture.handle, "is_fixed_point", TypeId::BOOL);
        cx.build(conditional(is_fixed_point, metal("saturate", FLOAT, (reference,)), reference))
    } else if cx.config.slots.depth_formats().any(|depth| depth == DepthFormat::FixedPoint) {
        cx.build(metal("saturate", FLOAT, (reference,)))
    } else {
        reference
    }
}

fn option(cx: &mut Context, name: &'static str, operands: impl Terms) -> ExprId {
    let ty = cx.module.types.metal(MetalType::Library(name));
    cx.build(metal(name, ty, operands))
}

/// GL rounds a layer, halves upwards, and clamps it. `fmin` also turns NaN into a layer.
fn nearest_layer(cx: &mut Context, layer: impl Term, texture: Texture) -> ExprId {
    const FLOAT: TypeId = TypeId::FLOAT;
    let helper = cx.helper("nearest_layer", ([FLOAT; 2], 0), TypeId::UINT, |cx, body| {
        let layer = body.parameter(cx, "layer", FLOAT);
        let count = body.parameter(cx, "count", TypeId::UINT);
        let rounded = metal("floor", FLOAT, (add(layer, 0.5f32),));
        let capped = metal("fmin", FLOAT, (rounded, subtract(cast(Scalar::Float, count), 1.0f32)));
        body.give(cx, cast(Scalar::Uint, metal("fmax", FLOAT, (capped, 0.0f32))));
    });
    cx.build(call(helper, (layer, texture.query("get_array_size"))))
}
