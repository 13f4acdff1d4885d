//! What the passes for textures and images share.

mod call;
mod cube;
mod read;
mod sample;
mod texel;

pub use call::TextureCall;
pub use cube::{Major, on_cube_face};
pub use read::{RESIDENT, give_residency};
pub use texel::{Texel, Texture};

use bevel_ast::Gpu;

use crate::compose::Body;
use crate::{Context, FunctionConstant};

/// The texel offsets that Metal samples and gathers with.
pub const OFFSETS: std::ops::RangeInclusive<i32> = -8..=7;

/// Adds statements that run on Apple GPUs only. Returns whether other GPUs need to be served too.
pub fn on_apple_gpus(
    cx: &mut Context,
    body: &mut Body,
    write: impl FnOnce(&mut Context, &mut Body),
) -> bool {
    match cx.plan.target.gpu {
        Gpu::Apple => write(cx, body),
        Gpu::Any => {
            let is_apple = cx.function_constant(FunctionConstant::AppleGpu);
            body.when(cx, is_apple, write);
        }
        Gpu::Other => {}
    }
    cx.plan.target.gpu != Gpu::Apple
}
