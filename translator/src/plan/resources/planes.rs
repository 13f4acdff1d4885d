//! Gives each plane of pixel local storage a colour attachment or a texture slot.

use bevel_ast::{Capability, Gpu, ImageFormat, Module, Target, sort_by_number};
use bevel_tree_ops::plan::{Plane, PlaneHome};

use super::Binder;
use crate::plan::target_limits::{self, COLORS};
use crate::plan::{Failure, Tree};

/// What the binding map calls the textures, as if they were an array.
const NAME: &str = "pixel_local_storage";
/// Colour attachment 0 is left to draw into.
const MOST_PLANES: u64 = COLORS - 1;

impl Binder<'_> {
    #[cold]
    pub(super) fn planes(&mut self, tree: &Tree<'_>, target: Target) -> Result<(), Failure> {
        let (declared, pruned) = (&tree.whole.planes, &tree.module);
        let count = declared.last().map_or(0, |&(last, _)| u64::from(last) + 1);
        target_limits::within(
            self.shader.stage,
            "planes of pixel local storage",
            count,
            MOST_PLANES,
        )?;
        let is_fetched = target.gpu == Gpu::Apple && target.supports(Capability::FramebufferFetch);
        for &(number, format) in declared {
            let is_reached = pruned.globals.iter().map(|&id| &pruned[id]).any(|it| {
                it.plane().is_some_and(|(first, _)| {
                    (first..first + pruned.planes_of(it.ty)).contains(&number)
                })
            });
            let home = match (is_reached, is_fetched) {
                (false, _) => None,
                // From the last, as GL takes them away from the draw buffers.
                (true, true) => Some(PlaneHome::Attachment(MOST_PLANES as u32 - number)),
                (true, false) => {
                    let name = format!("{NAME}[{number}]");
                    let assigned =
                        self.maps.named(|map| &map.textures, &[(&name, 0), (NAME, number)]);
                    Some(PlaneHome::Texture(self.textures.claim(&name, assigned)?))
                }
            };
            self.bound.planes.push(Plane { number, format, home });
        }
        Ok(())
    }

    pub(super) fn settle_planes(&mut self) -> Result<(), Failure> {
        for plane in &mut self.bound.planes {
            if let Some(PlaneHome::Texture(place)) = &mut plane.home {
                self.textures.check_room(self.shader.stage, "textures")?;
                self.textures.settle_lowest(place);
            }
        }
        Ok(())
    }
}

/// The number and format of each plane, in order. It stops at the first that is too many.
#[cold]
pub(in crate::plan) fn declared_planes(module: &Module) -> Vec<(u32, ImageFormat)> {
    let mut planes = Vec::new();
    for global in module.globals.iter().map(|&id| &module[id]) {
        planes.extend(global.plane());
        if let Some(block) =
            module.types.as_struct(global.ty).filter(|_| module.is_pixel_local_block(global))
        {
            let count: u32 = block.fields.iter().map(|field| module.planes_of(field.ty)).sum();
            planes.extend((0..count.min(COLORS as u32)).map(|number| (number, ImageFormat::R32ui)));
        }
    }
    sort_by_number(&mut planes, |plane| plane.0.into());
    planes.dedup();
    planes
}
