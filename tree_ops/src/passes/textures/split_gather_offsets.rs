//! Metal's `gather` takes one offset, where `textureGatherOffsets` has one for each texel.
//!
//! Each texel is the one at the origin of a gather of its own, which Metal returns in `w`.
//! An offset that is only known at run time is clamped to the range that Metal takes.
//!
//! ```text
//! textureGatherOffsets(s, p, o)      vec4(textureGatherOffset(s, p, o[0]).w, .. o[3]).w)
//! ```

use bevel_ast::{BinaryOp, ExprId, Features, Intrinsic};
use bevel_builtins::{Lookup, Operand};

use crate::compose::{Body, blank, component, convert, index, metal, update};
use crate::texture::{OFFSETS, TextureCall};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::TexturesGated, Fact::MetalMeanings],
    precedes: &[],
    establishes: Fact::SingleOffsets,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Gathers);
}

struct Gathers;

impl Visitor for Gathers {
    const INTEREST: Features = Features::RARE_LOOKUP;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let Some(call) = TextureCall::at(cx, id) else { return };
        if call.has(Lookup::OFFSETS) {
            let four = call.through_helper(cx, "gather_offsets", gather_each);
            cx.replace(id, four);
        } else if let Some(offset) =
            call.get(Operand::Offset).filter(|&offset| cx.constant_id(offset).is_none())
        {
            let ty = cx[offset].ty;
            let [least, most] = [*OFFSETS.start(), *OFFSETS.end()].map(|bound| convert(ty, bound));
            cx.wrap(offset, |offset| metal(Intrinsic::Clamp, ty, (offset, least, most)));
        }
    }
}

const ORIGIN: u8 = 3;

fn gather_each(cx: &mut Context, body: &mut Body, call: TextureCall) {
    let result = body.local(cx, "result", blank(call.result_type()));
    body.repeat(cx, 4, |cx, body, at| {
        let offset = index(call.again(Operand::Offsets), at);
        let single = call.copy(cx).without(&[Operand::Offsets]).with(cx, Operand::Offset, offset);
        if !call.has(Lookup::SPARSE) {
            return body.assign(cx, index(result, at), component(single, ORIGIN));
        }
        // A residency code is zero only if every texel is resident.
        let quad = body.local(cx, "quad", blank(call.texel_type()));
        let single = single.with(cx, Operand::Texel, quad);
        body.evaluate(cx, update(BinaryOp::BitOr, result, single));
        body.assign(cx, index(call.again(Operand::Texel), at), component(quad, ORIGIN));
    });
    body.give(cx, result);
}
