//! Chooses the resources that lie in an argument buffer, and numbers them.
//!
//! Images, storage blocks and counters stay out: tier 1 takes no writable textures, and the sizes
//! of buffers in the driver uniforms go by slot.

use bevel_tree_ops::plan::{Place, Resources};

use super::slots::{Table, UNASSIGNED};

/// Marks an entry until [`number`] has run.
const ENTRY: Place = Place::Entry(u32::MAX);

/// Moves each sampler uniform for which the caller chose no slot. Returns whether there was one.
#[cold]
pub(super) fn move_samplers(
    resources: &mut Resources,
    textures: &mut Table,
    samplers: &mut Table,
) -> bool {
    let mut has_moved = false;
    for handle in resources.handles.iter_mut().filter(|handle| !handle.is_image()) {
        if handle.texture == UNASSIGNED && handle.sampler.is_none_or(|it| it == UNASSIGNED) {
            has_moved = true;
            handle.texture = ENTRY;
            textures.withdraw();
            if let Some(sampler) = &mut handle.sampler {
                *sampler = ENTRY;
                samplers.withdraw();
            }
        }
    }
    for sampler in resources.lone_samplers.iter_mut().filter(|it| it.place == UNASSIGNED) {
        has_moved = true;
        sampler.place = ENTRY;
        samplers.withdraw();
    }
    has_moved
}

/// Moves each uniform block for which the caller chose no slot. Returns whether there was one.
#[cold]
pub(super) fn move_blocks(resources: &mut Resources, buffers: &mut Table) -> bool {
    let mut has_moved = false;
    for block in &mut resources.blocks {
        if !block.is_storage && block.place == UNASSIGNED {
            has_moved = true;
            block.place = ENTRY;
            buffers.withdraw();
        }
    }
    has_moved
}

/// Each kind gets one range of ids, which an encoder can set in one call.
#[cold]
pub(super) fn number(resources: &mut Resources) {
    let mut next = 0;
    let mut give = |place: &mut Place| {
        if place.is_entry() {
            *place = Place::Entry(next);
            next += 1;
        }
    };
    resources.blocks.iter_mut().for_each(|block| give(&mut block.place));
    resources.handles.iter_mut().for_each(|handle| give(&mut handle.texture));
    resources.handles.iter_mut().filter_map(|handle| handle.sampler.as_mut()).for_each(&mut give);
    resources.lone_samplers.iter_mut().for_each(|sampler| give(&mut sampler.place));
}
