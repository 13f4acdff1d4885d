//! A sparse lookup returns a residency code and has an `out` texel; Metal returns both in a struct.
//!
//! ```text
//! code = sparseTextureEXT(s, p, texel)      found = s.texture.sparse_sample(s.sampler, p);
//!                                           texel = found.value();
//!                                           code = found.resident() ? 0 : 1;
//! sparseTexelsResidentEXT(code)             code == 0
//! ```

use bevel_ast::{ExprId, ExprKind, Features};
use bevel_builtins::{BuiltinFunction, Lookup, Operand};

use crate::compose::{Body, Repeatable, equal};
use crate::texture::{RESIDENT, TextureCall, give_residency};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CubeGradientsFit, Fact::SingleOffsets],
    precedes: &[],
    establishes: Fact::NoSparseLookups,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut SparseLookups);
}

struct SparseLookups;

impl Visitor for SparseLookups {
    const INTEREST: Features = Features::RARE_LOOKUP;

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        if let ExprKind::Builtin(BuiltinFunction::SparseTexelsResident, code) = cx[id].kind {
            cx.replace(id, equal(cx[code][0], RESIDENT));
        } else if let Some(call) = TextureCall::at(cx, id).filter(|call| call.has(Lookup::SPARSE)) {
            let lowered = if call.has(Lookup::FETCH) {
                call.through_helper(cx, "sparse_fetch", fetch)
            } else {
                call.through_helper(cx, "sparse_lookup", sample)
            };
            cx.replace(id, lowered);
        }
    }
}

fn fetch(cx: &mut Context, body: &mut Body, call: TextureCall) {
    let destination = Repeatable::name(call.argument(Operand::Texel));
    call.texel(cx, body).give_sparse_value(cx, body, destination, call.texel_type());
}

fn sample(cx: &mut Context, body: &mut Body, call: TextureCall) {
    give_residency(cx, body, call.argument(Operand::Texel), |cx, color| call.sample(cx, color));
}
