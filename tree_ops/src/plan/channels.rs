//! Takes varyings apart into the scalars and vectors that Metal passes between functions.
//!
//! Their names follow from the declaration alone, so that stages that are translated apart agree.

use bevel_ast::{
    Interpolation, Length, Module, Name, NameKind, Qualifiers, Sampling, Storage, StructKind, Type,
    TypeId, Types, VariableId, sort_by_number,
};
use bevel_builtins::{BuiltinVariable, Scalar};

use super::Edge;
use crate::analysis::interpolation_requests;

/// One scalar or vector on an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    pub varying: VariableId,
    /// Its position among the scalars and vectors of the varying.
    pub leaf: u32,
    /// What the two ends match it by.
    pub name: Name,
    pub ty: TypeId,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    /// Whether the fragment function interpolates it on request.
    pub is_pulled: bool,
    /// Its first component among those of the edge's packs, counting four for each.
    pub packed_at: Option<u32>,
}

/// A vector that carries several channels, or parts of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pack {
    pub scalar: Scalar,
    pub rows: u8,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub is_pulled: bool,
}

impl Channel {
    pub fn rows(&self) -> u8 {
        self.ty.numeric().map_or(1, |shape| shape.rows)
    }
}

impl Edge {
    /// What the fragment function reads, or else all that is sent.
    fn passed(&self) -> &[Channel] {
        self.to.as_ref().or(self.from.as_ref()).map_or(&[], |end| &end.channels)
    }

    /// How many scalars and vectors Metal passes.
    pub fn members(&self) -> u32 {
        let whole = self.passed().iter().filter(|channel| channel.packed_at.is_none());
        (whole.count() + self.packs.len()) as u32
    }

    pub fn components(&self) -> u32 {
        self.passed().iter().map(|channel| u32::from(channel.rows())).sum()
    }

    pub fn is_flat_read(&self) -> bool {
        self.to
            .iter()
            .flat_map(|end| &end.channels)
            .any(|it| it.interpolation == Interpolation::Flat)
    }
}

/// The channels of all the varyings that a pruned module has as inputs, or as outputs.
pub fn channels_of(module: &Module, storage: Storage) -> Vec<Channel> {
    use BuiltinVariable::{ClipDistance, CullDistance};
    let mut channels = Vec::new();
    for &id in &module.globals {
        // No fragment can read Metal's clip distances, so each is also an ordinary varying.
        if module[id].storage == storage
            && matches!(module[id].builtin, None | Some(ClipDistance | CullDistance))
        {
            add_channels(module, id, &mut channels);
        }
    }
    if storage == Storage::Input {
        mark_pulled(module, &mut channels);
    }
    channels
}

fn mark_pulled(module: &Module, channels: &mut [Channel]) {
    let mut pulled: Vec<_> = interpolation_requests(module).iter().map(|it| it.1.index()).collect();
    sort_by_number(&mut pulled, |&index| index as u64);
    for channel in channels.iter_mut().filter(|it| it.interpolation != Interpolation::Flat) {
        channel.is_pulled = pulled.binary_search(&channel.varying.index()).is_ok();
    }
}

/// What the channels of a varying are named after. Each adds its number to this.
pub fn part_name(module: &Module, varying: VariableId) -> Name {
    match module.types.as_struct(module.types.innermost(module[varying].ty)) {
        Some(block) if block.kind != StructKind::Plain => block.name.as_kind(NameKind::Member),
        _ => match (module[varying].builtin, module[varying].name) {
            (Some(BuiltinVariable::ClipDistance), _) => Name::generated("clip_distance"),
            (Some(BuiltinVariable::CullDistance), _) => Name::generated("cull_distance"),
            (_, name) => name.as_kind(NameKind::Part),
        },
    }
}

fn add_channels(module: &Module, varying: VariableId, channels: &mut Vec<Channel>) {
    let whole = &module[varying];
    let (mut first, mut taken, mut number) = (whole.qualifiers.layout.location, 0, 0);
    for_each_leaf(&module.types, whole.ty, whole.qualifiers, &mut |ty, qualifiers| {
        // A member of a block starts at a location of its own.
        if qualifiers.layout.location.is_some_and(|own| Some(own) != first) {
            (first, taken) = (qualifiers.layout.location, 0);
        }
        let name = match first {
            Some(first) => Name::generated("location").numbered(first + taken),
            None if ty == whole.ty => whole.name,
            None => part_name(module, varying).numbered(number),
        };
        let Qualifiers { interpolation, sampling, .. } = qualifiers;
        channels.push(Channel {
            varying,
            leaf: number,
            name,
            ty,
            interpolation,
            sampling,
            is_pulled: false,
            packed_at: None,
        });
        (taken, number) = (taken + 1, number + 1);
    });
}

/// Visits the scalars and vectors of a type, each with the qualifiers that apply to it.
fn for_each_leaf(
    types: &Types,
    ty: TypeId,
    qualifiers: Qualifiers,
    visit: &mut dyn FnMut(TypeId, Qualifiers),
) {
    match (types.get(ty), types.elements(ty)) {
        (Type::Struct(id), _) => {
            for field in &types[id].fields {
                let is_block = types[id].kind != StructKind::Plain;
                for_each_leaf(
                    types,
                    field.ty,
                    if is_block { field.qualifiers } else { qualifiers },
                    visit,
                );
            }
        }
        (_, Some((element, Length::Fixed(count)))) if !ty.is_vector() => {
            (0..count).for_each(|_| for_each_leaf(types, element, qualifiers, visit));
        }
        _ => visit(ty, qualifiers),
    }
}
