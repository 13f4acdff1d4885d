//! The choices that are fixed when a program is translated.

use bitflags::bitflags;

/// The GL state that the output must be able to follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawState {
    pub render_target: RenderTarget,
    pub clip_depth: ClipDepth,
    /// Mask the samples of each fragment by the driver uniforms, for `glSampleCoverage`.
    pub sample_coverage: bool,
    /// Write `[[point_size]]` even if the shader does not set `gl_PointSize`.
    pub default_point_size: bool,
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
