//! Gives each channel that the plan has for a varying a member of the entry point's `in` or `out`.

use bevel_ast::{Attribute, Binding, ExprId, Sampling, Storage, VariableId};

use crate::Context;
use crate::plan::{Channel, Transport, part_name};

/// Gives a scalar or vector its binding. Anything larger gets a new variable for each leaf.
pub fn bind_or_split(cx: &mut Context, varying: VariableId) -> Vec<(ExprId, VariableId)> {
    cx.span = cx[varying].span;
    if !(cx[varying].ty.is_scalar() || cx[varying].ty.is_vector()) {
        return split(cx, varying);
    }
    if let Some((transport, channel)) = channels(cx, varying).next() {
        cx.module[varying].binding = Some(binding(cx, transport, channel));
    }
    Vec::new()
}

/// The leaves of a varying, each with a new variable that has its binding.
pub fn split(cx: &mut Context, varying: VariableId) -> Vec<(ExprId, VariableId)> {
    let (stem, storage) = (part_name(cx, varying), cx[varying].storage);
    let leaves = cx.leaves(varying).into_iter().zip(channels(cx, varying));
    let with_member = |(number, (leaf, (transport, channel))): (u32, (ExprId, _))| {
        let binding = binding(cx, transport, channel);
        let member = cx.interface_member(stem.numbered(number), cx[leaf].ty, storage, binding);
        (leaf, member)
    };
    (0..).zip(leaves).map(with_member).collect()
}

pub fn channels<'a>(
    cx: &Context<'a>,
    varying: VariableId,
) -> impl Iterator<Item = (Transport, &'a Channel)> + use<'a> {
    cx.plan.channels(cx.index).filter(move |(_, channel)| channel.varying == varying)
}

fn binding(cx: &mut Context, transport: Transport, channel: &Channel) -> Binding {
    let Transport::StageIn = transport;
    // Only the receiving end says how to interpolate.
    let (interpolation, sampling) = match cx[channel.varying].storage {
        Storage::Input => (channel.interpolation, channel.sampling),
        _ => Default::default(),
    };
    cx.needs.per_sample_shading |= sampling == Sampling::Sample;
    Attribute::Varying { name: channel.name, interpolation, sampling }.into()
}
