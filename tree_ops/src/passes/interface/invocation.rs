//! Which vertex, patch or primitive a thread works on, where a stage does not run as GL runs it.
//!
//! The instances of a draw lie one after another, so patches and primitives are numbered through all.

use bevel_ast::{
    BinaryOp, BuiltinAttribute, Domain, ExprId, Field, FunctionKind, Name, TypeId, VariableId,
};
use bevel_builtins::{BuiltinVariable, Stage, built};

use super::compute_builtin_inputs::parameter;
use super::records::{self, Use};
use crate::compose::{
    Term, add, binary, component, construct, convert, divide, field, index, multiply, subtract,
    term,
};
use crate::plan::{CountsWord, GeometryStage, Scratch, Tessellator};
use crate::{Context, DriverUniform};

/// The members of an element of [`Scratch::DomainPoints`].
#[derive(Clone, Copy)]
enum DomainPoint {
    Coordinate,
    Patch,
}

pub fn tessellator(cx: &Context) -> Tessellator {
    cx.plan.tessellator.expect("a tessellation stage has a tessellator")
}

pub fn geometry(cx: &Context) -> GeometryStage {
    cx.plan.geometry.expect("a geometry shader has a layout")
}

/// The thread's position along the grid.
pub fn thread() -> impl Term {
    term(|cx| component(parameter(cx, BuiltinAttribute::ThreadInGrid), 0).build(cx))
}

/// The instance of a vertex shader that is a kernel.
pub fn instance() -> impl Term {
    term(|cx| component(parameter(cx, BuiltinAttribute::ThreadInGrid), 1).build(cx))
}

/// The control shader's invocation within its patch.
pub fn control_point() -> impl Term {
    term(|cx| parameter(cx, BuiltinAttribute::ThreadIndex))
}

pub fn patch() -> impl Term {
    term(|cx| match cx.function.kind {
        FunctionKind::PostTessellation { .. } => parameter(cx, BuiltinAttribute::PatchId),
        _ if cx.stage == Stage::TessControl => {
            component(parameter(cx, BuiltinAttribute::ThreadgroupInGrid), 0).build(cx)
        }
        _ => domain_point(cx, thread(), DomainPoint::Patch),
    })
}

/// The primitive that a geometry shader takes.
pub fn primitive() -> impl Term {
    term(|cx| match geometry(cx).invocations {
        1 => thread().build(cx),
        invocations => divide(thread(), invocations).build(cx),
    })
}

/// `number * count`, without a factor of 1.
pub fn scaled(number: impl Term, count: u32) -> impl Term {
    term(move |cx| if count == 1 { number.build(cx) } else { multiply(number, count).build(cx) })
}

/// The primitives that our own tessellator made.
pub fn tessellated_primitives() -> impl Term {
    term(|cx| {
        let counts = records::buffer(cx, Scratch::Counts, TypeId::UINT, Use::Read);
        index(counts, CountsWord::TessellatedPrimitives as i32).build(cx)
    })
}

/// The record that the rasterizer's feed draws as this vertex of its list.
pub fn drawn_record(vertex: impl Term) -> impl Term {
    term(|cx| match cx.plan.geometry {
        Some(_) => {
            let records = records::buffer(cx, Scratch::DrawnVertices, TypeId::UINT, Use::Read);
            index(records, vertex).build(cx)
        }
        None => vertex.build(cx),
    })
}

/// The value of a built-in input, if it does not come as in a plain draw.
pub fn builtin_value(cx: &mut Context, builtin: BuiltinVariable) -> Option<ExprId> {
    use BuiltinVariable as B;
    let in_instance = |number| binary(BinaryOp::Remainder, number, DriverUniform::DrawPrimitives);
    let is_kernel = cx.function.kind == FunctionKind::Kernel;
    let number = match (builtin, cx.stage) {
        _ if !built::STAGES => return None,
        (B::VertexId, _) if is_kernel => {
            let list = records::buffer(cx, Scratch::VertexList, TypeId::UINT, Use::Read);
            index(list, thread()).build(cx)
        }
        (B::InstanceId, _) if is_kernel && cx.plan.state.is_vulkan => {
            add(instance(), convert(TypeId::UINT, DriverUniform::BaseInstance)).build(cx)
        }
        (B::InstanceId, _) if is_kernel => instance().build(cx),
        (B::InvocationId, Stage::TessControl) => control_point().build(cx),
        (B::InvocationId, _) => match geometry(cx).invocations {
            1 => 0u32.build(cx),
            invocations => binary(BinaryOp::Remainder, thread(), invocations).build(cx),
        },
        (B::PatchVerticesIn, _) => input_vertices().build(cx),
        // The plan has an evaluation shader pass `gl_PrimitiveIDIn` on to the fragment shader.
        (B::PrimitiveId | B::PrimitiveIdIn, Stage::TessControl | Stage::TessEvaluation) => {
            in_instance(patch().build(cx)).build(cx)
        }
        // What tessellation makes has the number of its patch.
        (B::PrimitiveIdIn, _) if cx.plan.tessellator.is_some() => {
            let first = scaled(primitive(), geometry(cx).input_vertices);
            in_instance(domain_point(cx, first, DomainPoint::Patch)).build(cx)
        }
        (B::PrimitiveIdIn, _) => in_instance(primitive().build(cx)).build(cx),
        (B::TessCoord, _) => return Some(tessellation_coordinate(cx)),
        _ => return None,
    };
    Some(convert(TypeId::INT, number).build(cx))
}

/// The vertices of the patch that a tessellation stage takes.
pub fn input_vertices() -> impl Term {
    term(|cx| match cx.stage {
        Stage::TessControl => DriverUniform::PatchVertices.build(cx),
        _ => tessellator(cx).control_points.build(cx),
    })
}

/// The record that a vertex shader fills, when it is a kernel.
pub fn vertex_record() -> impl Term {
    add(multiply(instance(), DriverUniform::DrawVertices), thread())
}

fn tessellation_coordinate(cx: &mut Context) -> ExprId {
    let is_triangle = tessellator(cx).domain == Domain::Triangles;
    let own = |cx: &mut Context| domain_point(cx, thread(), DomainPoint::Coordinate);
    let (uv, w) = match cx.function.kind {
        FunctionKind::PostTessellation { .. } if is_triangle => {
            return parameter(cx, BuiltinAttribute::PositionInTriangle);
        }
        FunctionKind::PostTessellation { .. } => {
            (parameter(cx, BuiltinAttribute::PositionInQuad), 0.0.build(cx))
        }
        _ if is_triangle => {
            let (u, v) = (component(own(cx), 0), component(own(cx), 1));
            (own(cx), subtract(subtract(1.0, u), v).build(cx))
        }
        _ => (own(cx), 0.0.build(cx)),
    };
    construct(TypeId::VEC3, (uv, w)).build(cx)
}

fn domain_point(cx: &mut Context, number: impl Term, member: DomainPoint) -> ExprId {
    let points = domain_points(cx);
    field(index(points, number), member as u32).build(cx)
}

fn domain_points(cx: &mut Context) -> VariableId {
    records::known_buffer(cx, Scratch::DomainPoints).unwrap_or_else(|| {
        let members = [("coordinate", TypeId::VEC2), ("patch_number", TypeId::UINT)];
        let fields = members.map(|(name, ty)| Field::new(Name::generated(name), ty));
        let ty = records::add_struct(cx, "DomainPoint", fields.into());
        records::buffer(cx, Scratch::DomainPoints, ty, Use::Read)
    })
}
