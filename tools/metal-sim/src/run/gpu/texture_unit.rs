//! Carries out texture calls: queries, reads, writes and atomics here, and lookups by `sampling`.

use super::device::{Device, TextureId};
use super::merge::scalar_of;
use super::sampling::{Gradients, Lookup};
use crate::abi::{LodMode, TexelType, TextureCall, TextureKind, TextureOp};
use crate::run::{Encoding, Format, Place, Result, Shape, Texel, Texture, fail};
use crate::signature::{Access, Scalar, Type, Variable};

/// A write that not even its own thread sees before a fence.
pub struct PendingWrite {
    texture: TextureId,
    place: Place,
    texel: Texel,
}

/// Checks a texture against the parameter that it is bound to, as Metal's validation does.
pub fn check_binding(parameter: &Variable, texture: &Texture, usage: Access) -> Result<()> {
    let Type::Texture { kind, scalar, depth, access } = parameter.ty else { return Ok(()) };
    let bound_kind = match texture.shape {
        Shape::D2 => TextureKind::D2,
        Shape::D2Array => TextureKind::D2Array,
        Shape::D3 => TextureKind::D3,
        Shape::Cube => TextureKind::Cube,
        Shape::CubeArray => TextureKind::CubeArray,
        Shape::D2Multisample => TextureKind::D2Multisample,
        Shape::D2MultisampleArray => TextureKind::D2MultisampleArray,
        Shape::Buffer => TextureKind::Buffer,
    };
    let too_narrow =
        scalar == Scalar::Half && matches!(texture.format.layout(), (Encoding::Float, _, 4));
    let scalar = match scalar {
        Scalar::Half => Scalar::Float,
        Scalar::Short => Scalar::Int,
        Scalar::Ushort => Scalar::Uint,
        wide => wide,
    };
    let Texture { shape, format, .. } = *texture;
    let name = &parameter.name;
    if kind != bound_kind
        || too_narrow
        || scalar != scalar_of(format)
        || depth && !format.is_depth()
    {
        fail!(Pipeline, "the type of `{name}` does not suit a {shape:?} texture of {format:?}");
    }
    if access != usage && (access, usage) != (Access::Read, Access::Sample) {
        fail!(Pipeline, "`{name}` has the access {access:?}, and is bound for {usage:?}");
    }
    // The device has tier 1, whose formats are the only ones that GLSL ES both loads and stores.
    if access == Access::ReadWrite && !matches!(format, Format::R32F | Format::R32I | Format::R32Ui)
    {
        fail!(Pipeline, "`{name}` is `read_write`, which a device of tier 1 lacks for {format:?}");
    }
    Ok(())
}

/// Whether the result depends on the coordinates of the other lanes of a quad.
pub fn needs_quad(device: &Device, call: &TextureCall) -> Result<bool> {
    Ok(match call.op {
        TextureOp::ClampedLod | TextureOp::UnclampedLod => true,
        TextureOp::Sample | TextureOp::SampleCompare
            if matches!(call.lod_mode, LodMode::Implicit | LodMode::Bias) =>
        {
            let sampler = device.find_sampler(call.sampler)?;
            let levels = device.texture(device.find_texture(call.texture)?).levels.len();
            sampler.min != sampler.mag || sampler.mip.is_some() && levels > 1
        }
        _ => false,
    })
}

pub fn execute_in_quad(
    device: &Device,
    call: &mut TextureCall,
    gradients: Gradients,
) -> Result<()> {
    look_up(device, call, Some(gradients))
}

/// A helper thread has no `writes`, and changes nothing.
pub fn execute(
    device: &mut Device,
    call: &mut TextureCall,
    writes: Option<&mut Vec<PendingWrite>>,
) -> Result<()> {
    let id = device.find_texture(call.texture)?;
    let texture = device.texture(id);
    let place = place(texture, call);
    match call.op {
        TextureOp::Sample
        | TextureOp::SampleCompare
        | TextureOp::Gather
        | TextureOp::GatherCompare
        | TextureOp::ClampedLod
        | TextureOp::UnclampedLod => look_up(device, call, None)?,
        TextureOp::Size => call.value = size(texture, call.mip),
        TextureOp::MipCount => call.value[0] = texture.levels.len() as u32,
        TextureOp::SampleCount => call.value[0] = texture.samples,
        TextureOp::Read => (call.value, call.resident) = read(texture, place),
        TextureOp::Write => {
            if let Some(writes) = writes.filter(|_| texture.contains(place)) {
                writes.push(PendingWrite { texture: id, place, texel: call.value });
            }
        }
        TextureOp::Fence => writes.into_iter().for_each(|writes| flush(device, writes, Some(id))),
        _ => {
            let (old, _) = read(texture, place);
            if writes.is_some() && texture.contains(place) {
                device.texture_mut(id).set(place, [atomic(call, old[0]); 4]);
            }
            call.value = old;
        }
    }
    Ok(())
}

/// Makes a thread's writes visible: those to one texture, or all.
pub fn flush(device: &mut Device, writes: &mut Vec<PendingWrite>, only: Option<TextureId>) {
    for write in writes.extract_if(.., |write| only.is_none_or(|id| id == write.texture)) {
        device.texture_mut(write.texture).set(write.place, write.texel);
    }
}

/// The texel, or zero if it is out of range or has no memory; and whether it is resident.
pub fn read(texture: &Texture, place: Place) -> (Texel, bool) {
    let resident = texture.is_resident(place);
    let stored = resident && texture.contains(place);
    (if stored { texture.get(place) } else { texture.format.zero() }, resident)
}

fn look_up(device: &Device, call: &mut TextureCall, implicit: Option<Gradients>) -> Result<()> {
    if !call.offset.iter().all(|offset| (-8..8).contains(offset)) {
        fail!(Trap, "the texel offset {:?}, outside -8 to 7", call.offset);
    }
    let texture = device.texture(device.find_texture(call.texture)?);
    let lookup = Lookup { texture, sampler: device.find_sampler(call.sampler)?, call };
    let lod = || lookup.level_of_detail(implicit, device.gpu);
    (call.value, call.resident) = match call.op {
        TextureOp::Gather | TextureOp::GatherCompare => lookup.gather(),
        TextureOp::UnclampedLod => ([lod().to_bits(); 4], true),
        TextureOp::ClampedLod => ([lookup.clamp_to_levels(lod()).to_bits(); 4], true),
        _ => lookup.sample(lod()),
    };
    Ok(())
}

fn place(texture: &Texture, call: &TextureCall) -> Place {
    let [x, y, slice] = call.position;
    let z = match texture.shape {
        Shape::D3 => slice,
        Shape::Cube | Shape::CubeArray if call.face >= 6 => u32::MAX,
        Shape::Cube | Shape::CubeArray => call.layer.saturating_mul(6).saturating_add(call.face),
        _ => call.layer,
    };
    Place { x, y, z, level: call.mip, sample: call.sample }
}

fn size(texture: &Texture, level: u32) -> [u32; 4] {
    let [width, height, depth] = texture.level_size(level);
    match texture.shape {
        Shape::D3 => [width, height, depth, 1],
        Shape::Cube | Shape::CubeArray => [width, height, 1, depth / 6],
        _ => [width, height, 1, depth],
    }
}

fn atomic(call: &TextureCall, old: u32) -> u32 {
    let operand = call.value[0];
    let below = match call.texel_type {
        TexelType::Int => (operand as i32) < old as i32,
        _ => operand < old,
    };
    match call.op {
        TextureOp::AtomicStore | TextureOp::AtomicExchange => operand,
        TextureOp::AtomicCompareExchange if old == call.expected => operand,
        TextureOp::AtomicAdd => old.wrapping_add(operand),
        TextureOp::AtomicSub => old.wrapping_sub(operand),
        TextureOp::AtomicAnd => old & operand,
        TextureOp::AtomicOr => old | operand,
        TextureOp::AtomicXor => old ^ operand,
        TextureOp::AtomicMin if below => operand,
        TextureOp::AtomicMax if !below => operand,
        _ => old,
    }
}
