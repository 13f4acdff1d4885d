//! Metal's compiler regroups and fuses arithmetic unless told not to. `precise` forbids that, and
//! an `invariant` output needs the same arithmetic in every shader.
//!
//! It is told for a whole file, so this pass reports that and changes nothing.
//!
//! ```text
//! precise float x;         #pragma METAL fp math_mode(safe)
//!                          #pragma METAL fp contract(off)
//! ```

use bevel_ast::{Storage, VariableId};
use bevel_builtins::Stage;

use crate::{Context, Contract, Fact};

pub const CONTRACT: Contract = Contract {
    requires: &[],
    // It finds outputs as GLSL declares them.
    precedes: &[Fact::VertexOutputsBound, Fact::NoMutableGlobals],
    establishes: Fact::ExactMathNoted,
};

pub fn run(cx: &mut Context) {
    let mut fields = cx.types.struct_ids().flat_map(|id| &cx.types[id].fields);
    let is_precise = cx.variables.iter().any(|(_, variable)| variable.qualifiers.precise)
        || fields.any(|field| field.qualifiers.precise);
    let is_invariant = match cx.stage {
        Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => {
            cx.modes.invariant_all || cx.globals.iter().any(|&id| is_invariant_output(cx, id))
        }
        Stage::Fragment | Stage::Compute => false,
    };
    cx.needs.preserve_invariance = is_invariant;
    cx.needs.exact_math |= is_precise || is_invariant;
    cx.needs.no_contraction |= is_precise || is_invariant;
}

fn is_invariant_output(cx: &Context, id: VariableId) -> bool {
    if cx[id].storage != Storage::Output {
        return false;
    }
    let block = cx.types.as_struct(cx.types.innermost(cx[id].ty));
    let mut members = block.into_iter().flat_map(|block| &block.fields);
    cx[id].qualifiers.invariant || members.any(|member| member.qualifiers.invariant)
}
