//! Settles which of GL's state is fixed in the text, and which the runtime gives for each draw.

use bevel_builtins::Limit;
use bevel_tree_ops::plan::{self, ClipDepth, MetalFunction, PointSize};

use crate::link::Linked;
use crate::{DrawState, TranslateOptions};

pub(super) fn of(program: &Linked, options: &TranslateOptions) -> plan::DrawState {
    let shader = &program.last_vertex_stage().unwrap_or(&program.stages[0]).shader;
    // Metal makes no pipeline from a function with constants, even optional ones, until it is
    // specialized. So only a WebGL runtime gets them unasked.
    let is_open = options.draw_state.map_or(shader.spec.is_webgl(), |it| it == DrawState::Any);
    let usual_depth = if is_open { ClipDepth::ByPipeline } else { ClipDepth::NegativeOneToOne };
    plan::DrawState {
        is_vulkan: shader.is_vulkan(),
        is_open,
        render_target: options.render_target.internal(),
        upper_left_origin: options.upper_left_origin,
        clip_depth: options.clip_depth.map_or(usual_depth, crate::ClipDepth::internal),
        sample_coverage: options.sample_coverage,
        alpha_to_coverage: options.alpha_to_coverage,
        outputs_off: options.outputs_off,
        point_size: match (options.draws_points, options.default_point_size) {
            (false, _) => PointSize::Never,
            (true, false) => PointSize::IfSet,
            (true, true) => PointSize::Always,
        },
        largest_point_size: shader.limit(Limit::MaxPointSize).max(1) as f32,
    }
}

/// Whether running the function can show without rasterization. If not, a runtime skips the draw.
pub(super) fn can_store(MetalFunction { resources, .. }: &MetalFunction) -> bool {
    resources.blocks.iter().any(|block| block.is_storage)
        || resources.image_variables().next().is_some()
        || !resources.counters.is_empty()
}
