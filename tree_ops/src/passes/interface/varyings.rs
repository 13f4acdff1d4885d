//! Metal's varyings are scalars and vectors. Names for their parts follow from the declaration
//! alone, so that stages that are translated apart agree.

use bevel_ast::{
    Attribute, Binding, Interpolation, Name, Qualifiers, Sampling, Storage, StructKind, VariableId,
};
use bevel_builtins::BuiltinVariable;

use crate::Context;
use crate::build::Leaf;

/// Gives a scalar or vector its binding. Anything larger gets a new variable for each leaf.
pub fn bind_or_split(cx: &mut Context, varying: VariableId) -> Vec<(Leaf, VariableId)> {
    cx.span = cx[varying].span;
    if cx[varying].ty.is_scalar() || cx[varying].ty.is_vector() {
        let (name, qualifiers) = (cx[varying].name, cx[varying].qualifiers);
        cx.module[varying].binding =
            Some(binding(cx, varying, name, qualifiers.layout.location, qualifiers));
        return Vec::new();
    }
    split(cx, varying)
}

/// The leaves of a varying, each with a new variable that has its binding.
pub fn split(cx: &mut Context, varying: VariableId) -> Vec<(Leaf, VariableId)> {
    let (ty, storage) = (cx[varying].ty, cx[varying].storage);
    let stem = match cx.types.as_struct(cx.types.innermost(ty)) {
        Some(block) if block.kind != StructKind::Plain => Name { prefix: "member", ..block.name },
        _ if cx[varying].builtin == Some(BuiltinVariable::ClipDistance) => {
            Name::generated("clip_distance")
        }
        _ => cx[varying].name.with_prefix("part"),
    };
    let leaves = cx.leaves(varying, cx[varying].qualifiers);
    let (mut first, mut taken) = (cx[varying].qualifiers.layout.location, 0);
    let with_member = |(number, leaf): (u32, Leaf)| {
        // A member of a block starts at a location of its own.
        let own = leaf.qualifiers.layout.location;
        if own.is_some() && own != first {
            (first, taken) = (own, 0);
        }
        let location = first.map(|first| first + taken);
        taken += 1;
        let name = stem.numbered(number);
        let is_whole = cx[leaf.place].ty == ty;
        let binding = binding(
            cx,
            varying,
            if is_whole { cx[varying].name } else { name },
            location,
            leaf.qualifiers,
        );
        let member = cx.interface_member(name, cx[leaf.place].ty, storage, binding);
        (leaf, member)
    };
    (0..).zip(leaves).map(with_member).collect()
}

fn binding(
    cx: &mut Context,
    varying: VariableId,
    name: Name,
    location: Option<u32>,
    qualifiers: Qualifiers,
) -> Binding {
    let name = location.map_or(name, |number| Name::generated("location").numbered(number));
    // Only the fragment stage says how to interpolate.
    let (interpolation, sampling) = match cx[varying].storage {
        Storage::Input => (qualifiers.interpolation, qualifiers.sampling),
        _ => (Interpolation::Smooth, Sampling::Center),
    };
    cx.needs.per_sample_shading |= sampling == Sampling::Sample;
    Attribute::Varying { name, interpolation, sampling }.into()
}
