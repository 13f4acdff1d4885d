//! A Metal GPU. It knows functions, slots and Metal's conventions, and nothing of GL or reflection.

mod buffer;
mod cube;
mod device;
mod fiber;
mod fragment;
mod function;
mod kernel;
mod merge;
mod quad;
mod raster;
mod sampling;
mod texture_unit;
mod vertex;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

pub use self::device::{BufferId, Device, TextureId};
pub use self::fragment::FragmentStage;
pub use self::function::{Bindings, Function};
pub use self::kernel::dispatch;
pub use self::merge::Attachments;
use self::raster::Primitive;
pub use self::vertex::{VertexArray, VertexStage};
use super::{Blend, Compare, Result};

pub const BUFFER_SLOTS: u32 = 31;

/// Fills memory that nothing has written. As a float or an integer it is far from any usual value.
pub const POISON: u8 = 0xCD;

/// A list of points, lines or triangles.
pub struct DrawCall {
    /// The vertices of each primitive.
    pub corners: usize,
    pub vertex_ids: Vec<u32>,
    pub base_vertex: u32,
    pub instance_ids: Range<u32>,
}

pub struct RasterState {
    pub size: [u32; 2],
    /// From the top-left corner of the pixel.
    pub sample_positions: Vec<[f32; 2]>,
    pub depth_range: [f32; 2],
    pub depth_test: Option<Compare>,
    pub clockwise_front: bool,
    pub cull_back_faces: bool,
    pub blend: Blend,
}

/// Without a `target`, rasterization is off.
pub fn draw(
    device: &mut Device,
    call: &DrawCall,
    stage: &VertexStage,
    state: &RasterState,
    mut target: Option<(&FragmentStage, &mut Attachments)>,
) -> Result<()> {
    for instance_id in call.instance_ids.clone() {
        // Vertices left over after the last whole primitive are shaded too, as Metal may do.
        let mut vertices = BTreeMap::new();
        for &id in &call.vertex_ids {
            if let Entry::Vacant(vacant) = vertices.entry(id) {
                vacant.insert(stage.shade(device, call, id, instance_id)?);
            }
        }
        let Some((fragment, attachments)) = &mut target else { continue };
        for (ids, id) in call.vertex_ids.chunks_exact(call.corners).zip(0..) {
            let corners: Vec<_> = ids.iter().map(|id| &vertices[id]).collect();
            if let Some(primitive) = Primitive::new(id, &corners, state)? {
                quad::shade_primitive(device, fragment, &primitive, state, attachments)?;
            }
        }
    }
    Ok(())
}
