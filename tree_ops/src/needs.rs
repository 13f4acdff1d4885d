//! What the passes report: the state that a lowered function reads, and how to compile it.

use bevel_ast::{Access, BlendEquations, Capability};
use bevel_builtins::Scalar;

use crate::FunctionConstant;
use crate::plan::Place;

/// What a lowered shader needs from the runtime, besides its resources.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// The fields that the shader reads, in order. If there are none, it has no such buffer.
    pub driver_uniforms: Vec<DriverUniform>,
    pub function_constants: Vec<FunctionConstant>,
    /// The access that the image in each place is declared with.
    pub image_access: Vec<(Place, Access)>,
    pub atomic_images: Vec<Place>,
    /// Metal's tier for the formats of the images that are both read and written, or 0.
    pub read_write_tier: u32,
    /// What it uses of all that some target lacks, by [`Capability::bit`].
    pub capabilities: u32,
    pub color_outputs: Vec<ColorOutput>,
    pub blend_equations: BlendEquations,
    /// Bit `n` is set if it stores plane `n` of pixel local storage.
    pub written_planes: u32,
    pub writes_depth: bool,
    /// Whether it does so whatever the function constants are.
    pub writes_sample_mask: bool,
    pub writes_point_size: bool,
    pub discards: bool,
    pub per_sample_shading: bool,
    /// The shader tests for NaN or infinity, or has `precise` or `invariant` values.
    pub exact_math: bool,
    /// The shader has `precise` or `invariant` values, so products must not be fused with sums.
    pub no_contraction: bool,
    pub preserve_invariance: bool,
}

impl Needs {
    pub const fn uses(&self, capability: Capability) -> bool {
        self.capabilities & capability.bit() != 0
    }
}

/// A colour that a fragment function returns.
#[derive(Clone, Copy, Debug)]
pub struct ColorOutput {
    pub location: u32,
    pub index: u32,
    pub scalar: Scalar,
    /// The specification's static use.
    pub is_used: bool,
}

/// A member of the driver uniforms. Each element is four bytes; the layout never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DriverUniform {
    YFlip,
    ClipDepthZeroToOne,
    RenderHeight,
    DepthNear,
    DepthFar,
    ClipDistanceMask,
    SampleCount,
    SampleCoverageMask,
    DrawId,
    BaseVertex,
    BaseInstance,
    FeedbackFirstVertex,
    FeedbackVerticesPerInstance,
    FeedbackOffsets,
    BufferSizes,
    DrawVertices,
    DrawPrimitives,
    DrawInstances,
    PatchVertices,
    RenderLayers,
    BaseView,
    ViewMask,
}

impl DriverUniform {
    pub const ALL: [Self; 22] = [
        Self::YFlip,
        Self::ClipDepthZeroToOne,
        Self::RenderHeight,
        Self::DepthNear,
        Self::DepthFar,
        Self::ClipDistanceMask,
        Self::SampleCount,
        Self::SampleCoverageMask,
        Self::DrawId,
        Self::BaseVertex,
        Self::BaseInstance,
        Self::FeedbackFirstVertex,
        Self::FeedbackVerticesPerInstance,
        Self::FeedbackOffsets,
        Self::BufferSizes,
        Self::DrawVertices,
        Self::DrawPrimitives,
        Self::DrawInstances,
        Self::PatchVertices,
        Self::RenderLayers,
        Self::BaseView,
        Self::ViewMask,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::YFlip => "y_flip",
            Self::ClipDepthZeroToOne => "clip_depth_zero_to_one",
            Self::RenderHeight => "render_height",
            Self::DepthNear => "depth_near",
            Self::DepthFar => "depth_far",
            Self::ClipDistanceMask => "clip_distance_mask",
            Self::SampleCount => "sample_count",
            Self::SampleCoverageMask => "sample_coverage_mask",
            Self::DrawId => "draw_id",
            Self::BaseVertex => "base_vertex",
            Self::BaseInstance => "base_instance",
            Self::FeedbackFirstVertex => "feedback_first_vertex",
            Self::FeedbackVerticesPerInstance => "feedback_vertices_per_instance",
            Self::FeedbackOffsets => "feedback_offsets",
            Self::BufferSizes => "buffer_sizes",
            Self::DrawVertices => "draw_vertices",
            Self::DrawPrimitives => "draw_primitives",
            Self::DrawInstances => "draw_instances",
            Self::PatchVertices => "patch_vertices",
            Self::RenderLayers => "render_layers",
            Self::BaseView => "base_view",
            Self::ViewMask => "view_mask",
        }
    }

    pub const fn scalar(self) -> Scalar {
        match self {
            Self::YFlip | Self::RenderHeight | Self::DepthNear | Self::DepthFar => Scalar::Float,
            Self::DrawId | Self::BaseVertex | Self::BaseInstance => Scalar::Int,
            _ => Scalar::Uint,
        }
    }

    pub const fn elements(self) -> u32 {
        match self {
            Self::FeedbackOffsets => 4,
            Self::BufferSizes => 31,
            _ => 1,
        }
    }

    pub fn offset(self) -> u32 {
        Self::ALL[..self as usize].iter().map(|earlier| earlier.elements() * 4).sum()
    }

    /// The size of the struct up to and including this member.
    pub fn end(self) -> u32 {
        self.offset() + self.elements() * 4
    }
}
