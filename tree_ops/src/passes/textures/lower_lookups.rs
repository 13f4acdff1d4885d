//! Metal samples with methods of a texture, which take the sampler state, the layer and the
//! reference as arguments of their own. It has no projective lookups and no offset on a fetch.
//!
//! ```text
//! texture(s, uv)                 s.texture.sample(s.sampler, uv)
//! textureProjLod(s, p, 2.0)      s.texture.sample(s.sampler, p.xy / p.w, metal::level(2.0f))
//! texelFetch(s, at, 0)           texel_fetch(s, at, 0), which is zero out of range
//! textureSize(s, 1)              int2(uint2(s.texture.get_width(1u), s.texture.get_height(1u)))
//! ```

use bevel_ast::{ExprId, ExprKind, Features, List};
use bevel_builtins::{BuiltinFunction, Lookup};

use crate::compose::after;
use crate::texture::{Texture, TextureCall};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract =
    Contract { requires: &[Fact::NoSparseLookups], precedes: &[], establishes: Fact::NoLookups };

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Lookups);
}

struct Lookups;

impl Visitor for Lookups {
    const INTEREST: Features = Features::TEXTURE_CALL;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let ty = cx[id].ty;
        let lowered = match (cx[id].kind, TextureCall::at(cx, id)) {
            (_, Some(call)) if call.has(Lookup::FETCH) => {
                call.through_helper(cx, "texel_fetch", |cx, body, call| {
                    call.texel(cx, body).give_value(cx, body, ty);
                })
            }
            (_, Some(call)) => call.sample(cx, ty),
            (ExprKind::Builtin(BuiltinFunction::TextureSize, arguments), _) => size(cx, arguments),
            _ => return,
        };
        cx.replace(id, lowered);
    }
}

fn size(cx: &mut Context, arguments: List<ExprId>) -> ExprId {
    let (handle, level) = (cx[arguments][0], cx[arguments].get(1).copied());
    let dimension = cx[handle].ty.sampler().expect("`textureSize` takes a sampler").dimension;
    let mut steps = Vec::new();
    let texture = Texture { handle: cx.share(&mut steps, handle), dimension };
    let level = level.filter(|&level| cx.constant_value(level) != Some(&[0]));
    let level = level.map(|level| cx.share(&mut steps, level));
    let size = texture.size(cx, level);
    cx.build(after(steps, size))
}
