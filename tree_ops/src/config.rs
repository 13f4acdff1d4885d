//! What the passes are told, and what they report.

use bevel_ast::{Target, VariableId};
use bevel_builtins::Scalar;
use bitflags::bitflags;

/// Everything that the passes take besides the tree.
///
/// Linking speaks through the tree too. It sets the location of every attribute and fragment
/// output, and turns a varying that the other stage lacks into a plain global.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub target: Target,
    pub render_target: RenderTarget,
    pub clip_depth: ClipDepth,
    pub guards: Guards,
    /// Compute `mediump` and `lowp` floats in `half`.
    pub half_precision: bool,
    /// Mask the samples of each fragment by the driver uniforms, for `glSampleCoverage`.
    pub sample_coverage: bool,
    /// Write `[[point_size]]` even if the shader does not set `gl_PointSize`.
    pub default_point_size: bool,
    /// Add a vertex entry point that returns nothing. Transform feedback implies it.
    pub rasterizer_discard: bool,
    /// How many colour attachments `gl_FragColor` reaches under `EXT_draw_buffers`.
    pub draw_buffers: u32,
    pub slots: Slots,
    pub feedback: Vec<FeedbackBuffer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderTarget {
    #[default]
    Any,
    Texture,
    Screen,
}

/// The range of clip-space depth that the shader writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClipDepth {
    #[default]
    NegativeOneToOne,
    ZeroToOne,
    /// The driver uniforms choose.
    Any,
}

bitflags! {
    /// The protections that WebGL requires and GLSL ES does not.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Guards: u8 {
        const CLAMP_INDICES = 1;
        const ZERO_VARIABLES = 1 << 1;
        /// Division by zero, oversized shifts, and floats that no integer can hold.
        const DEFINED_ARITHMETIC = 1 << 2;
        const KEEP_LOOPS = 1 << 3;
        const BOUND_TEXEL_FETCHES = 1 << 4;
        const KEEP_HELPER_LANES = 1 << 5;
    }
}

impl Default for Guards {
    fn default() -> Self {
        Self::all()
    }
}

/// The Metal slots of the resources that [`prune`](crate::prune) left.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    pub driver_uniforms: u32,
    pub default_uniforms: u32,
    /// For each uniform and storage block, a buffer slot per array element. Storage blocks that
    /// are declared with one binding share a slot.
    pub blocks: Vec<(VariableId, Vec<u32>)>,
    /// For each uniform that is or holds samplers, a slot per sampler in order.
    pub textures: Vec<(VariableId, Vec<TextureSlot>)>,
    /// For each image uniform, a texture slot per array element. They too can share one.
    pub images: Vec<(VariableId, Vec<u32>)>,
    /// The buffer slot of each atomic counter binding.
    pub atomic_counters: Vec<(u32, u32)>,
}

impl Slots {
    /// Whether a block shares a slot with another.
    pub fn is_aliased(&self, block: VariableId) -> bool {
        let slots = |is_own: bool| {
            let chosen = self.blocks.iter().filter(move |(id, _)| (*id == block) == is_own);
            chosen.flat_map(|(_, slots)| slots)
        };
        slots(true).any(|own| slots(false).any(|other| other == own))
    }

    /// The depth formats of the shadow samplers.
    pub fn depth_formats(&self) -> impl Iterator<Item = DepthFormat> {
        self.textures.iter().flat_map(|(_, slots)| slots).filter_map(|slot| slot.depth)
    }
}

/// What GL says that the texture of a shadow sampler holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthFormat {
    FixedPoint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureSlot {
    pub texture: u32,
    /// Absent for images, and for buffer and multisample textures.
    pub sampler: Option<u32>,
    /// Present for shadow samplers.
    pub depth: Option<DepthFormat>,
}

/// A buffer that transform feedback fills: for each vertex, its captures packed tightly in order.
#[derive(Clone, Debug)]
pub struct FeedbackBuffer {
    pub slot: u32,
    pub captures: Vec<Capture>,
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub variable: VariableId,
    /// The array indices and field numbers that lead to the captured part.
    pub path: Vec<u32>,
}

/// What a lowered shader needs from the runtime, besides its resources.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// The fields that the shader reads, in order. If there are none, it has no such buffer.
    pub driver_uniforms: Vec<DriverUniform>,
    pub function_constants: Vec<FunctionConstant>,
    /// The access that the image in each texture slot is declared with.
    pub image_access: Vec<(u32, bevel_ast::Access)>,
    pub per_sample_shading: bool,
    /// The shader tests for NaN or infinity, or has `precise` or `invariant` values.
    pub exact_math: bool,
    /// The shader has `precise` or `invariant` values, so products must not be fused with sums.
    pub no_contraction: bool,
    pub preserve_invariance: bool,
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
}

impl DriverUniform {
    pub const ALL: [Self; 15] = [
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

/// A `bool` function constant. Its index is its position here, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FunctionConstant {
    AppleGpu,
    HasDepthAttachment,
    CapturesFeedback,
}

impl FunctionConstant {
    pub const ALL: [Self; 3] = [Self::AppleGpu, Self::HasDepthAttachment, Self::CapturesFeedback];

    pub const fn name(self) -> &'static str {
        match self {
            Self::AppleGpu => "apple_gpu",
            Self::HasDepthAttachment => "has_depth_attachment",
            Self::CapturesFeedback => "captures_feedback",
        }
    }

    pub const fn index(self) -> u32 {
        self as u32
    }
}
