//! Apple GPUs read only two components of a cube gradient, and want them projected onto the face.
//!
//! GLSL gives gradients in direction space, so left alone they select the wrong level.
//!
//! ```text
//! textureGrad(s, p, dx, dy)      sample_cube_gradients(s, p, dx, dy), which does
//!                                textureGrad(s, p, project_gradient(p, dx), project_gradient(p, dy))
//! ```

use bevel_ast::{ExprId, Features, Gpu, Swizzle, TypeId};
use bevel_builtins::{Lookup, Operand};

use crate::compose::{Body, call, leading, swizzle};
use crate::texture::{Major, TextureCall, on_apple_gpus, on_cube_face};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    // A shadow level is computed from the gradients as they were written.
    requires: &[Fact::ShadowLevelsFit],
    precedes: &[],
    establishes: Fact::CubeGradientsFit,
};

pub fn run(cx: &mut Context) {
    if cx.plan.target.gpu != Gpu::Other {
        cx.traverse(&mut CubeGradients);
    }
}

struct CubeGradients;

impl Visitor for CubeGradients {
    const INTEREST: Features = Features::RARE_LOOKUP;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let Some(lookup) = TextureCall::at(cx, id)
            && lookup.has(Lookup::GRADIENT)
            && lookup.sampler.dimension.is_cube()
        {
            let projected = lookup.through_helper(cx, "sample_cube_gradients", project_and_sample);
            cx.replace(id, projected);
        }
    }
}

fn project_and_sample(cx: &mut Context, body: &mut Body, lookup: TextureCall) {
    // The GPU reads x and z on an X face, x and y on a Y face, and y and z on a Z face.
    let project = on_cube_face(cx, "project_gradient", TypeId::VEC3, |cx, major, projected, _| {
        let placed = if major == Major::X { [0, 0, 1] } else { [0, 1, 0] };
        cx.build(swizzle(projected, Swizzle::new(&placed)))
    });
    on_apple_gpus(cx, body, |cx, body| {
        for gradient in [Operand::GradientX, Operand::GradientY] {
            let direction = leading(lookup.again(Operand::Coordinates), 3);
            let projected = call(project, (direction, lookup.again(gradient)));
            body.assign(cx, lookup.again(gradient), projected);
        }
    });
    body.give(cx, lookup);
}
