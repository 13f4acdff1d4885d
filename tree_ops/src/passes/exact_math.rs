//! Metal's compiler regroups and fuses arithmetic unless told not to, which `precise` forbids.
//!
//! It can be told only for a whole library, so this pass reports that and changes nothing.

use crate::Context;

pub fn run(cx: &mut Context) {
    let mut fields = cx.types.struct_ids().flat_map(|id| &cx.types[id].fields);
    let is_precise = cx.variables.iter().any(|(_, variable)| variable.qualifiers.precise)
        || fields.any(|field| field.qualifiers.precise);
    cx.needs.exact_math |= is_precise;
    cx.needs.no_contraction |= is_precise;
}
