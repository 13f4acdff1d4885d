//! Works out GL's built-in inputs from Metal's, and from the driver uniforms.
//!
//! ```text
//! gl_InstanceID        int gl_InstanceID = int(instance_id - base_instance);
//! gl_FragCoord         float4 gl_FragCoord = position;
//!                      gl_FragCoord.y = driver.render_height - gl_FragCoord.y;    // on screen
//! ```

use bevel_ast::{
    Attribute, BinaryOp, BuiltinAttribute, Capability, ExprId, ExprKind, Features, Intrinsic, Name,
    TypeId, VariableId,
};
use bevel_builtins::BuiltinVariable;

use super::{sample_mask, spread_views};
use crate::analysis::Range;
use crate::compose::{
    Body, Term, binary, bit_and, blank, component, construct, convert, index, less, metal, subtract,
};
use crate::plan::RenderTarget;
use crate::{Context, Contract, DriverUniform, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    // A `sample` input changes `gl_SampleMaskIn`.
    requires: &[Fact::StageInputsBound],
    precedes: &[],
    establishes: Fact::BuiltinInputsSet,
};

pub fn run(cx: &mut Context) {
    use BuiltinVariable::{SampleId, SamplePosition};
    let builtins = cx.globals_where(|global| global.builtin.is_some());
    cx.needs.per_sample_shading |=
        builtins.iter().any(|&id| matches!(cx[id].builtin, Some(SampleId | SamplePosition)));
    let mut prologue = Body::default();
    for variable in builtins {
        cx.span = cx[variable].span;
        initialize(cx, variable, &mut prologue);
    }
    cx.extend_entry(&prologue.statements, &[]);
}

fn initialize(cx: &mut Context, variable: VariableId, prologue: &mut Body) {
    use BuiltinVariable as B;
    let Some(builtin) = cx[variable].builtin else { return };
    let staged = super::invocation::builtin_value(cx, builtin);
    let Some(value) = staged.or_else(|| value(cx, builtin, cx[variable].ty)) else { return };
    prologue.assign(cx, variable, value);
    match builtin {
        B::FragCoord => {
            mirror(cx, prologue, variable, RenderTarget::Screen, DriverUniform::RenderHeight)
        }
        B::SamplePosition => mirror(cx, prologue, variable, RenderTarget::Screen, 1.0),
        // This alone starts at the top in GL.
        B::PointCoord if !cx.plan.state.is_vulkan => {
            mirror(cx, prologue, variable, RenderTarget::Texture, 1.0)
        }
        B::LastFragData => fetch_colors(cx, prologue, variable),
        _ => {}
    }
}

fn value(cx: &mut Context, builtin: BuiltinVariable, ty: TypeId) -> Option<ExprId> {
    use BuiltinVariable as B;
    use DriverUniform::{DepthFar, DepthNear};
    Some(match builtin {
        B::DepthRange => {
            construct(ty, (DepthNear, DepthFar, subtract(DepthFar, DepthNear))).build(cx)
        }
        B::NumSamples => convert(ty, DriverUniform::SampleCount).build(cx),
        B::DrawId => DriverUniform::DrawId.build(cx),
        B::BaseVertex => DriverUniform::BaseVertex.build(cx),
        B::BaseInstance => DriverUniform::BaseInstance.build(cx),
        B::VertexId => convert(ty, parameter(cx, BuiltinAttribute::VertexId)).build(cx),
        B::InstanceId if cx.plan.state.is_vulkan => {
            convert(ty, spread_views::instance_index(cx)).build(cx)
        }
        B::InstanceId => convert(ty, spread_views::instance(cx)).build(cx),
        B::View => convert(ty, spread_views::view(cx)).build(cx),
        B::FragCoord => parameter(cx, BuiltinAttribute::WindowPosition),
        B::FrontFacing => parameter(cx, BuiltinAttribute::FrontFacing),
        B::PointCoord => parameter(cx, BuiltinAttribute::PointCoord),
        B::SampleId => convert(ty, sample(cx)).build(cx),
        B::SamplePosition => metal(Intrinsic::GetSamplePosition, ty, (sample(cx),)).build(cx),
        B::SampleMaskIn => {
            let mut mask = parameter(cx, BuiltinAttribute::SampleMask);
            if let Some(coverage) = sample_mask::coverage(cx) {
                // GL applies this mask before the shader runs, and Metal after.
                mask = bit_and(mask, coverage).build(cx);
            }
            if cx.needs.per_sample_shading {
                // Metal gives every covered sample, whichever is being shaded.
                mask = bit_and(mask, binary(BinaryOp::ShiftLeft, 1u32, sample(cx))).build(cx);
            }
            construct(ty, (convert(TypeId::INT, mask),)).build(cx)
        }
        B::HelperInvocation => metal(Intrinsic::IsHelperThread, ty, ()).build(cx),
        B::PrimitiveId => convert(ty, parameter(cx, BuiltinAttribute::PrimitiveId)).build(cx),
        // Only a geometry shader could choose another layer.
        B::Layer | B::LastFragData => blank(ty).build(cx),
        // GL leaves it undefined for an integer attachment, and Metal allows one type for each.
        B::LastFragColor
            if cx
                .needs
                .color_outputs
                .iter()
                .any(|it| it.location == 0 && it.scalar.is_integer()) =>
        {
            blank(ty).build(cx)
        }
        B::LastFragColor => last_color(cx, 0, ty).build(cx),
        B::NumWorkGroups => parameter(cx, BuiltinAttribute::ThreadgroupsPerGrid),
        B::WorkGroupId => parameter(cx, BuiltinAttribute::ThreadgroupInGrid),
        B::LocalInvocationId => parameter(cx, BuiltinAttribute::ThreadInThreadgroup),
        B::GlobalInvocationId => parameter(cx, BuiltinAttribute::ThreadInGrid),
        B::LocalInvocationIndex => parameter(cx, BuiltinAttribute::ThreadIndex),
        _ => return None,
    })
}

/// The entry point's parameter with this attribute, which is also its name.
pub fn parameter(cx: &mut Context, attribute: BuiltinAttribute) -> ExprId {
    cx.require_any(attribute.needs());
    let name = Name::generated(attribute.spelling());
    cx.entry_parameter(name, attribute.ty(), Attribute::Builtin(attribute)).build(cx)
}

fn sample(cx: &mut Context) -> ExprId {
    parameter(cx, BuiltinAttribute::SampleId)
}

/// Measures `y` from the other end of `extent`, when drawing to the kind of target named.
fn mirror(
    cx: &mut Context,
    prologue: &mut Body,
    vector: VariableId,
    on: RenderTarget,
    extent: impl Term,
) {
    let flip = |cx: &mut Context, body: &mut Body| {
        body.assign(cx, component(vector, 1), subtract(extent, component(vector, 1)));
    };
    match (cx.plan.state.render_target, on) {
        (RenderTarget::Any, RenderTarget::Texture) => {
            prologue.when(cx, less(DriverUniform::YFlip, 0.0), flip)
        }
        (RenderTarget::Any, _) => {
            prologue.when(cx, binary(BinaryOp::Greater, DriverUniform::YFlip, 0.0), flip)
        }
        (target, _) if target == on => flip(cx, prologue),
        _ => {}
    }
}

/// Metal can read only attachments that exist, so those that the shader never names are left out.
fn fetch_colors(cx: &mut Context, prologue: &mut Body, colors: VariableId) {
    let mut reads = ElementReads { array: colors, ranges: Vec::new() };
    cx.traverse(&mut reads);
    for location in 0..cx.types.components(cx[colors].ty) / 4 {
        let alone = Range::new(location.into(), location.into());
        if reads.ranges.iter().any(|&range| alone.is_within(range)) {
            let color = last_color(cx, location, TypeId::VEC4);
            prologue.assign(cx, index(colors, location.cast_signed()), color);
        }
    }
}

/// Finds the indices that each use of an array can reach.
struct ElementReads {
    array: VariableId,
    ranges: Vec<Range>,
}

impl Visitor for ElementReads {
    const INTEREST: Features = Features::GLOBAL;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if cx[id].kind == ExprKind::Variable(self.array) {
            self.ranges.push(match cx.parent().map(|parent| cx[parent].kind) {
                Some(ExprKind::Index(_, at)) => cx.range(at),
                _ => Range::new(0, i64::MAX),
            });
        }
    }
}

/// The colour that is in an attachment before the fragment is drawn.
pub fn last_color(cx: &mut Context, location: u32, ty: TypeId) -> VariableId {
    cx.require(Capability::FramebufferFetch);
    let name = Name::generated("last_color").numbered(location);
    let attribute = Attribute::Color { location, index: None };
    let color = cx.entry_parameter(name, ty, attribute);
    // Advanced blending may have asked for it only under a function constant.
    cx.module[color].binding = Some(attribute.into());
    color
}
