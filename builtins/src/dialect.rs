//! What selects the rules that a shader is held to.

use crate::{ExtensionSet, built};

/// What decides which built-ins a shader sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    pub version: Version,
    pub stage: Stage,
    /// Those that `#extension` has enabled.
    pub extensions: ExtensionSet,
}

/// A version of GLSL ES.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    Es100,
    Es300,
    Es310,
    Es320,
}

impl Version {
    pub const ALL: [Self; 4] = [Self::Es100, Self::Es300, Self::Es310, Self::Es320];

    /// The number in `#version` and `__VERSION__`.
    pub const fn number(self) -> u32 {
        match self {
            Self::Es100 => 100,
            Self::Es300 => 300,
            Self::Es310 => 310,
            Self::Es320 => 320,
        }
    }
}

/// A programmable stage, in the order of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
}

impl Stage {
    pub const ALL: [Self; 6] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEvaluation,
        Self::Geometry,
        Self::Fragment,
        Self::Compute,
    ];

    /// What messages call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::TessControl => "tessellation control",
            Self::TessEvaluation => "tessellation evaluation",
            Self::Geometry => "geometry",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        }
    }
}

/// The API whose rules apply on top of the language version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spec {
    #[default]
    Gles,
    WebGl1,
    WebGl2,
    /// `GL_KHR_vulkan_glsl`.
    Vulkan,
}

impl Spec {
    pub const fn is_webgl(self) -> bool {
        !built::GLES || matches!(self, Self::WebGl1 | Self::WebGl2)
    }

    pub const fn is_vulkan(self) -> bool {
        built::VULKAN && matches!(self, Self::Vulkan)
    }
}

/// A precision qualifier, ordered so that an operation takes the maximum of its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    /// Literals, booleans and structs have none.
    #[default]
    None,
    Low,
    Medium,
    High,
}
