//! Holds a translation to the GPU family that the caller named.

use bevel_ast::Code;

use crate::plan::Failure;
use crate::reflection::Reflection;
use crate::{Diagnostic, Gpu, GpuFamily, Platform, TranslateOptions};

pub(super) fn check(reflection: &Reflection, options: &TranslateOptions) -> Result<(), Failure> {
    let Some(family) = options.gpu_family else { return Ok(()) };
    let contradiction = match family.generation() {
        Some(_) if options.gpu == Some(Gpu::Other) => Some("the GPU `other`"),
        None if options.platform == Platform::Ios => Some("the platform `ios`"),
        _ => None,
    };
    if let Some(other) = contradiction {
        let message = format!("the GPU family `{family}` contradicts {other}");
        return Err(Diagnostic::general(Code::InvalidOption, message).into());
    }
    let Some(message) = shortfall(reflection, family) else { return Ok(()) };
    let enough = GpuFamily::ALL.iter().filter(|&&other| shortfall(reflection, other).is_none());
    let enough: Vec<_> = enough.map(|family| family.name()).collect();
    let error = Diagnostic::general(Code::UnsupportedByMetal, message);
    Err(Box::new(match enough.is_empty() {
        true => error,
        false => error.with_help(format!("it runs on {}", enough.join(", "))),
    }))
}

/// The first thing that the program needs and the family lacks.
fn shortfall(reflection: &Reflection, family: GpuFamily) -> Option<String> {
    let (needs, has) = (&reflection.requires, family.device());
    let features = [
        ("framebuffer fetch", needs.framebuffer_fetch, has.framebuffer_fetch),
        ("`gl_PrimitiveID`", needs.primitive_id, has.primitive_id),
        ("layered rendering", needs.layered_rendering, has.layered_rendering),
        ("raster order groups", needs.raster_order_groups, has.raster_order_groups),
        ("sparse textures", needs.sparse_textures, has.sparse_textures),
        ("arrays of cube textures", needs.cube_arrays, has.cube_arrays),
        (
            "an image that is read and written",
            needs.read_write_texture_tier > 0,
            has.read_write_textures,
        ),
        ("atomic operations on images", !needs.atomic_images.is_empty(), has.texture_atomics),
    ];
    let counts = [
        ("components of varyings", needs.varying_components, has.varying_components),
        ("scalar and vector varyings", needs.varyings, has.varyings),
        ("texture slots", needs.texture_slots, has.texture_slots),
        ("textures in one function", needs.textures, has.textures),
        ("samplers in one function", needs.samplers, has.samplers),
        ("buffers in one function", needs.buffers, has.buffers),
        ("slots for `constant` buffers", needs.constant_buffers, has.constant_buffers),
        ("threads in a group", needs.threads_per_group, has.threads_per_group),
        ("bytes of threadgroup memory", needs.threadgroup_bytes, has.threadgroup_bytes),
        ("as its greatest tessellation factor", needs.tessellation_factor, has.tessellation_factor),
    ];
    if let Some((what, ..)) = features.iter().find(|&&(_, is_needed, has)| is_needed && !has) {
        return Some(format!("the program needs {what}, which {family} GPUs lack"));
    }
    let (what, count, most) = counts.iter().find(|(_, count, most)| count > most)?;
    Some(format!("the program needs {count} {what}, and {family} GPUs have {most}"))
}
