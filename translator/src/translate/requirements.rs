//! Gathers what the functions of a program need from the device.

use bevel_ast::Capability;
use bevel_builtins::{BasicType, Dimension, Image, Sampler};
use bevel_tree_ops::Needs;
use bevel_tree_ops::plan::{FunctionIndex, Handle, Place, Plan, PlaneHome, Resources};

use crate::plan::SAMPLERS;
use crate::reflection::Requirements;

pub(super) fn add(all: &mut Requirements, (plan, index): (&Plan, FunctionIndex), needs: &Needs) {
    let uses = |capability| needs.uses(capability);
    all.framebuffer_fetch |= uses(Capability::FramebufferFetch);
    all.pull_model_interpolation |= uses(Capability::Interpolants);
    all.primitive_id |= uses(Capability::PrimitiveId);
    all.multiview |= uses(Capability::Multiview);
    all.layered_rendering |= uses(Capability::Multiview) || uses(Capability::Layers);
    all.sparse_textures |= uses(Capability::SparseTextures);
    raise(&mut all.read_write_texture_tier, needs.read_write_tier);
    raise(&mut all.threadgroup_bytes, plan[index].threadgroup_bytes);
    let threads = plan.threads_per_group(index).map_or(0, |size| size.iter().product());
    raise(&mut all.threads_per_group, threads);
    if let Some((edge, _)) = plan.end(index) {
        (all.varyings, all.varying_components) = (edge.members(), edge.components());
    }
    add_resources(all, &plan[index].resources, needs);
    plan[index].resources.handles.iter().for_each(|handle| add_handle(all, handle, needs));
}

fn add_resources(all: &mut Requirements, resources: &Resources, needs: &Needs) {
    let Resources { blocks, handles, counters, feedback, scratch, .. } = resources;
    let samplers = handles.iter().filter(|handle| handle.sampler.is_some()).count();
    let samplers = (samplers + resources.lone_samplers.len()) as u32;
    raise(&mut all.samplers, samplers);
    let mut textures = handles.len() as u32;
    for plane in &resources.planes {
        if let Some(PlaneHome::Texture(place)) = plane.home {
            all.raster_order_groups = true;
            textures += 1;
            raise(&mut all.texture_slots, place.slot() + 1);
        }
    }
    raise(&mut all.textures, textures);
    let has_driver_uniforms = !needs.driver_uniforms.is_empty();
    let constant = resources.constant_slots() - u32::from(!has_driver_uniforms);
    raise(&mut all.constant_buffers, constant);
    let others = blocks.iter().filter(|block| block.is_storage || block.place.is_entry()).count();
    raise(
        &mut all.buffers,
        constant + (others + counters.len() + feedback.len() + scratch.len()) as u32,
    );
    if resources.argument_buffer.is_some() {
        raise(&mut all.argument_buffer_tier, if samplers > SAMPLERS { 2 } else { 1 });
    }
}

fn add_handle(all: &mut Requirements, handle: &Handle, needs: &Needs) {
    if let Place::Slot(slot) = handle.texture {
        raise(&mut all.texture_slots, slot + 1);
    }
    all.cube_arrays |= matches!(
        handle.ty,
        BasicType::Sampler(Sampler { dimension: Dimension::CubeArray, .. })
            | BasicType::Image(Image { dimension: Dimension::CubeArray, .. })
    );
    if needs.atomic_images.contains(&handle.texture) && !all.atomic_images.contains(&handle.name) {
        all.atomic_images.push(handle.name.clone());
    }
}

fn raise(limit: &mut u32, needed: u32) {
    *limit = needed.max(*limit);
}
