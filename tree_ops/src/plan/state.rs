//! The choices that are fixed when a program is translated.

use bitflags::bitflags;

/// The GL state that the output must be able to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawState {
    /// Whether Vulkan's conventions hold where they are not those of GL with a texture as its target.
    pub is_vulkan: bool,
    /// Whether optional function constants choose what the other fields leave as GL starts it.
    pub is_open: bool,
    pub render_target: RenderTarget,
    /// `glClipControl`'s origin, for a render target that is known. Else `y_flip` has it.
    pub upper_left_origin: bool,
    pub clip_depth: ClipDepth,
    /// Mask the samples of each fragment by the driver uniforms, for `glSampleCoverage`.
    pub sample_coverage: bool,
    /// Mask them by its alpha.
    pub alpha_to_coverage: bool,
    /// Bit `n` removes the colour outputs at location `n`.
    pub outputs_off: u32,
    pub point_size: PointSize,
    pub largest_point_size: f32,
}

/// When a function writes `[[point_size]]`, if GL's draw call chooses what it draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointSize {
    #[default]
    Always,
    /// If the shader sets `gl_PointSize`.
    IfSet,
    Never,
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
    /// A function constant chooses. Few programs ever change the range, and the others then pay nothing.
    ByPipeline,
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
        /// A fetch out of range has zero for an alpha that the format lacks. Only WebGL asks for it.
        const ZERO_ABSENT_ALPHA = 1 << 6;
    }
}

impl Default for Guards {
    fn default() -> Self {
        Self::all()
    }
}
