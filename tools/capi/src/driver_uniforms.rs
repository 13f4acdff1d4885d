//! The struct that a runtime fills for each draw.

/// The GL state that Metal lacks. Later releases may add fields at the end, and reflection gives
/// the size that each stage needs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct BevelDriverUniforms {
    /// -1 for a texture with rows in GL's order, 1 for an upright drawable.
    pub y_flip: f32,
    /// 1 if `glClipControl` selected depth from zero to one, else 0. Only the option `clip-depth`
    /// set to `any` reads it. Under WebGL's defaults the function constant says so.
    pub clip_depth_zero_to_one: u32,
    /// The height of the render target in pixels.
    pub render_height: f32,
    /// From `glDepthRange`.
    pub depth_near: f32,
    /// From `glDepthRange`.
    pub depth_far: f32,
    /// Bit `n` is set if clip distance `n` is enabled.
    pub clip_distance_mask: u32,
    /// The samples per pixel, 1 without multisampling.
    pub sample_count: u32,
    /// The samples that `glSampleCoverage` and `glSampleMaski` leave, else all ones.
    pub sample_coverage_mask: u32,
    /// `gl_DrawID`.
    pub draw_id: i32,
    /// `gl_BaseVertex`.
    pub base_vertex: i32,
    /// `gl_BaseInstance`.
    pub base_instance: i32,
    /// The draw's first vertex.
    pub feedback_first_vertex: u32,
    /// The vertices of each instance that are captured.
    pub feedback_vertices_per_instance: u32,
    /// The byte offset in each feedback buffer at which this draw starts.
    pub feedback_offsets: [u32; 4],
    /// The bytes bound at each buffer slot, for storage blocks that end in an unsized array.
    pub buffer_sizes: [u32; 31],
    /// With tessellation or a geometry shader: the length of the vertex list.
    pub draw_vertices: u32,
    /// With those stages: the primitives or patches of the vertex list.
    pub draw_primitives: u32,
    /// With those stages: the number of instances.
    pub draw_instances: u32,
    /// `GL_PATCH_VERTICES`.
    pub patch_vertices: u32,
    /// The layers of the render target, 1 if it is not layered.
    pub render_layers: u32,
    /// With multiview: the layer of the render target that view 0 goes to.
    pub base_view: u32,
    /// With multiview under Vulkan: the view mask of the subpass.
    pub view_mask: u32,
}

/// The function constant that is true if the device supports `MTLGPUFamilyApple1`.
pub const BEVEL_CONSTANT_APPLE_GPU: u32 = 0;
/// The function constant that is true if the pipeline has a depth attachment.
pub const BEVEL_CONSTANT_HAS_DEPTH_ATTACHMENT: u32 = 1;
/// The function constant that is true if transform feedback is active.
pub const BEVEL_CONSTANT_CAPTURES_FEEDBACK: u32 = 2;
/// The optional `bool` that is false for a pipeline that draws no points.
pub const BEVEL_CONSTANT_DRAWS_POINTS: u32 = 3;
/// The optional `uint` whose bit `n` removes the colour outputs at location `n`.
pub const BEVEL_CONSTANT_OUTPUTS_OFF: u32 = 4;
/// The optional `uint` with the samples that `glSampleCoverage` and `glSampleMaski` leave.
pub const BEVEL_CONSTANT_SAMPLE_COVERAGE: u32 = 5;
/// The optional `uint` with the count of samples, for alpha-to-coverage in the shader.
pub const BEVEL_CONSTANT_ALPHA_TO_COVERAGE: u32 = 6;
/// The optional `uint` whose bit `n` says that shadow sampler `n` of the stage has float depth.
pub const BEVEL_CONSTANT_FLOAT_DEPTH: u32 = 7;
/// The optional `uint` with the GL enum of an advanced blend equation.
pub const BEVEL_CONSTANT_BLEND_EQUATION: u32 = 8;
/// The optional `bool` that says that `glClipControl` selected depth from zero to one.
pub const BEVEL_CONSTANT_DEPTH_ZERO_TO_ONE: u32 = 9;

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use bevel_tree_ops::{DriverUniform, FunctionConstant};
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn the_struct_is_the_one_that_shaders_read() {
        macro_rules! offsets {
            ($($field:ident)*) => {
                [$((stringify!($field), offset_of!(BevelDriverUniforms, $field) as u32)),*]
            };
        }
        let ours = offsets!(
            y_flip clip_depth_zero_to_one render_height depth_near depth_far clip_distance_mask
            sample_count sample_coverage_mask draw_id base_vertex base_instance
            feedback_first_vertex feedback_vertices_per_instance feedback_offsets buffer_sizes
            draw_vertices draw_primitives draw_instances patch_vertices render_layers base_view
            view_mask
        );
        assert_eq!(ours, DriverUniform::ALL.map(|field| (field.name(), field.offset())));
        let end = DriverUniform::ALL.last().unwrap().end();
        assert_eq!(size_of::<BevelDriverUniforms>(), end as usize);
    }

    #[test]
    fn the_function_constants_have_the_indices_that_shaders_declare() {
        macro_rules! indices {
            ($($name:ident)*) => { [$((stringify!($name).to_owned(), $name)),*] };
        }
        let ours = indices!(
            BEVEL_CONSTANT_APPLE_GPU BEVEL_CONSTANT_HAS_DEPTH_ATTACHMENT
            BEVEL_CONSTANT_CAPTURES_FEEDBACK BEVEL_CONSTANT_DRAWS_POINTS BEVEL_CONSTANT_OUTPUTS_OFF
            BEVEL_CONSTANT_SAMPLE_COVERAGE BEVEL_CONSTANT_ALPHA_TO_COVERAGE
            BEVEL_CONSTANT_FLOAT_DEPTH BEVEL_CONSTANT_BLEND_EQUATION
            BEVEL_CONSTANT_DEPTH_ZERO_TO_ONE
        );
        let declared = (FunctionConstant::ALL.iter())
            .map(|it| (format!("BEVEL_CONSTANT_{}", it.name().to_uppercase()), it.index()));
        assert_eq!(ours.to_vec(), declared.collect::<Vec<_>>());
    }
}
