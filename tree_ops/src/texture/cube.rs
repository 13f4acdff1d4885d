//! Gradients on the face of a cube.

use bevel_ast::{BinaryOp, ExprId, FunctionId, Intrinsic, Swizzle, TypeId, VariableId};

use crate::Context;
use crate::compose::{Body, Term, binary, component, divide, metal, multiply, subtract, swizzle};

/// The axis along which a direction is longest. A tie goes to the earlier one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Major {
    X,
    Y,
    Z,
}

/// The helper `name(direction, gradient)`, which returns what `finish` makes of the gradient.
///
/// With the direction as `(s, t, m)`, where `m` is on the major axis, `finish` gets `m` times the
/// derivative of `(s / m, t / m)`, and `m`.
pub fn on_cube_face(
    cx: &mut Context,
    name: &'static str,
    result: TypeId,
    finish: fn(&mut Context, Major, ExprId, ExprId) -> ExprId,
) -> FunctionId {
    cx.helper(name, ([result; 2], 0), result, |cx, body| {
        let direction = body.parameter(cx, "direction", TypeId::VEC3);
        let gradient = body.parameter(cx, "gradient", TypeId::VEC3);
        let extent = body.local(cx, "extent", metal(Intrinsic::Abs, TypeId::VEC3, (direction,)));
        let give = |cx: &mut Context, body: &mut Body, major| {
            let projected = cx.build(project(direction, gradient, major));
            let m = cx.build(component(direction, major as u8));
            let result = finish(cx, major, projected, m);
            body.give(cx, result);
        };
        let [x, y, z] = [0, 1, 2].map(|axis| move || component(extent, axis));
        let x_major =
            binary(BinaryOp::GreaterEqual, x(), metal(Intrinsic::Max, TypeId::FLOAT, (y(), z())));
        body.when(cx, x_major, |cx, body| give(cx, body, Major::X));
        body.when(cx, binary(BinaryOp::GreaterEqual, y(), z()), |cx, body| {
            give(cx, body, Major::Y)
        });
        give(cx, body, Major::Z);
    })
}

fn project(direction: VariableId, gradient: VariableId, major: Major) -> impl Term {
    let minor = Swizzle::new(match major {
        Major::X => &[1, 2],
        Major::Y => &[0, 2],
        Major::Z => &[0, 1],
    });
    let slope = divide(swizzle(direction, minor), component(direction, major as u8));
    subtract(swizzle(gradient, minor), multiply(component(gradient, major as u8), slope))
}
