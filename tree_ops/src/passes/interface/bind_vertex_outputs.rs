//! Hands the vertex stage's outputs to Metal, whose clip space has depth from 0 to `w` and whose
//! window has its origin at the top.
//!
//! ```text
//! out.gl_Position.z = (out.gl_Position.z + out.gl_Position.w) * 0.5f;
//! out.gl_Position.y *= driver.y_flip;
//! ```

use bevel_ast::{
    Attribute, BinaryOp, Binding, BuiltinAttribute, Capability, FunctionKind, Intrinsic, MetalType,
    Name, Span, Storage, TypeId, VariableId,
};
use bevel_builtins::BuiltinVariable;

use super::{cull_primitives, varyings};
use crate::compose::{
    Body, Term, add, bit_and, component, conditional, equal, index, metal, multiply, negate, not,
    or,
};
use crate::plan::{ClipDepth, PointSize, Primitive, RenderTarget, Views};
use crate::{Context, Contract, DriverUniform, Fact, FunctionConstant};

pub const CONTRACT: Contract = Contract {
    // Feedback captures the position before it is changed.
    requires: &[Fact::FeedbackCaptured],
    precedes: &[],
    establishes: Fact::VertexOutputsBound,
};

pub fn run(cx: &mut Context) {
    match cx.function.kind {
        FunctionKind::Vertex | FunctionKind::PostTessellation { .. } => bind_outputs(cx),
        FunctionKind::Fragment | FunctionKind::Kernel => {}
    }
}

fn bind_outputs(cx: &mut Context) {
    if !cx.function.resources.feedback.is_empty() {
        cx.span = Span::NONE;
        cx.require(Capability::VertexStores);
    }
    let mut epilogue = Body::default();
    cull_primitives::set_flags(cx, &mut epilogue);
    let outputs = cx.globals_where(|global| global.storage == Storage::Output);
    for output in outputs {
        match cx[output].builtin {
            None | Some(BuiltinVariable::CullDistance) => varyings::send(cx, output, &mut epilogue),
            Some(BuiltinVariable::ClipDistance) => clip_distances(cx, output, &mut epilogue),
            Some(_) => {}
        }
    }
    cx.span = Span::NONE;
    position(cx, &mut epilogue);
    point_size(cx, &mut epilogue);
    cx.extend_entry(&[], &epilogue.statements);
}

fn position(cx: &mut Context, epilogue: &mut Body) {
    let position = cx.builtin_variable(
        BuiltinVariable::Position,
        "gl_Position",
        TypeId::VEC4,
        Storage::Output,
    );
    let invariant = cx.modes.invariant_all || cx[position].qualifiers.invariant;
    let attribute = Attribute::Position { invariant };
    cx.require_any(attribute.row().needs);
    cx.module[position].binding = Some(attribute.into());

    let [y, z, w] = [1, 2, 3].map(|at| move || component(position, at));
    let remap =
        |cx: &mut Context, body: &mut Body| body.assign(cx, z(), multiply(add(z(), w()), 0.5));
    match cx.plan.state.clip_depth {
        ClipDepth::NegativeOneToOne => remap(cx, epilogue),
        ClipDepth::ZeroToOne => {}
        ClipDepth::Any => epilogue.when(cx, equal(DriverUniform::ClipDepthZeroToOne, 0u32), remap),
        ClipDepth::ByPipeline => {
            let is_metals = FunctionConstant::DepthZeroToOne;
            epilogue.when(cx, or(not(is_metals.is_set()), not(is_metals)), remap);
        }
    }
    match (cx.plan.state.render_target, cx.plan.state.upper_left_origin) {
        (RenderTarget::Any, _) => {
            epilogue.update(cx, BinaryOp::Multiply, y(), DriverUniform::YFlip)
        }
        (RenderTarget::Texture, false) | (RenderTarget::Screen, true) => {
            epilogue.assign(cx, y(), negate(y()))
        }
        (RenderTarget::Texture, true) | (RenderTarget::Screen, false) => {}
    }
}

/// Points have no size in Metal unless one is written, and a pipeline for another topology class
/// must not write one.
fn point_size(cx: &mut Context, epilogue: &mut Body) {
    let (state, drawn) = (cx.plan.state, cx.plan.drawn_primitive());
    let own = cx.builtin(BuiltinVariable::PointSize);
    cx.needs.writes_point_size = match (drawn, state.point_size) {
        (Some(primitive), _) => primitive == Primitive::Point,
        (None, PointSize::Always) => true,
        (None, PointSize::IfSet) => own.is_some(),
        (None, PointSize::Never) => false,
    };
    if !cx.needs.writes_point_size {
        return;
    }
    let guard = ((state.is_open || cx.plan.views != Views::One) && drawn.is_none()).then(|| {
        cx.derived_constant("has_point_size", FunctionConstant::DrawsPoints.or_else(true))
    });
    let binding = Binding { attribute: Attribute::Builtin(BuiltinAttribute::PointSize), guard };
    let member = match own {
        Some(own) if guard.is_none() => {
            cx.module[own].binding = Some(binding);
            own
        }
        _ => {
            let name = Name::generated(if own.is_some() { "point_size" } else { "gl_PointSize" });
            cx.interface_member(name, TypeId::FLOAT, Storage::Output, binding)
        }
    };
    let size = match own {
        Some(own) => {
            metal(Intrinsic::Clamp, TypeId::FLOAT, (own, 1.0, state.largest_point_size)).build(cx)
        }
        None => 1.0.build(cx),
    };
    epilogue.assign_if(cx, guard, member, size);
}

/// Metal clips by a bare array, by every element of it, and lets no fragment read it. So each
/// distance that one reads is also an ordinary varying.
fn clip_distances(cx: &mut Context, distances: VariableId, epilogue: &mut Body) {
    cx.span = cx[distances].span;
    let count = cx.types.components(cx[distances].ty);
    let ty = cx.module.types.metal(MetalType::BareArray(TypeId::FLOAT, count));
    let attribute = Attribute::ClipDistance;
    let planes =
        cx.interface_member(Name::generated("clip_distance"), ty, Storage::Output, attribute);
    varyings::send(cx, distances, epilogue);
    for (plane, leaf) in (0..).zip(cx.leaves(distances)) {
        if cx.plan.state.is_vulkan {
            epilogue.assign(cx, index(planes, plane), leaf);
            continue;
        }
        let is_off = equal(bit_and(DriverUniform::ClipDistanceMask, 1u32 << plane), 0u32);
        epilogue.assign(cx, index(planes, plane), conditional(is_off, 1.0, leaf));
    }
}
