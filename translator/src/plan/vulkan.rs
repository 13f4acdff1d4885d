//! Vulkan's conventions, in terms of what the plan has for GL.

use bevel_ast::Winding;
use bevel_builtins::BasicType;
use bevel_tree_ops::plan::{ClipDepth, DrawState, MetalFunction, RenderTarget};
use hashbrown::HashSet;

use super::Tree;

#[cold]
pub(super) fn adapt(state: &mut DrawState, trees: &mut [Tree<'_>]) {
    // As when GL draws to a texture, the lowest y of clip space lands in the first row.
    state.render_target = RenderTarget::Texture;
    state.upper_left_origin = false;
    state.clip_depth = ClipDepth::ZeroToOne;
    let constants = trees.iter().flat_map(|tree| &tree.module.specializations);
    let fixed: HashSet<u32> = constants.filter(|it| !it.is_free).map(|it| it.id).collect();
    for Tree { module, .. } in trees {
        // Else a pipeline could specialize one stage and not the other.
        for constant in &mut module.specializations {
            constant.is_free &= !fixed.contains(&constant.id);
        }
        // The domain has its origin at the upper left, which mirrors it.
        let winding = &mut module.modes.tessellation.winding;
        *winding = if *winding == Winding::Cw { Winding::Ccw } else { Winding::Cw };
    }
}

/// Whether some separate texture is compared.
pub(super) fn has_depth_view(function: &MetalFunction) -> bool {
    let mut separate = function.resources.handles.iter().filter(|handle| handle.sampler.is_none());
    separate.any(|handle| matches!(handle.ty, BasicType::Sampler(view) if view.shadow))
}
