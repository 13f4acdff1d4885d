//! The options that are one of a few names.

use std::fmt;
use std::str::FromStr;

use bevel_tree_ops::plan::Guards;
use serde::{Deserialize, Serialize};

/// A name that is not one of the choices for an option or a limit.
///
/// ```
/// let error = "hull".parse::<bevel::Stage>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown stage `hull`: expected vertex, tess-control, tess-evaluation, geometry, fragment, compute");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{name}`: expected {expected}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    expected: String,
}

impl UnknownName {
    pub(crate) fn new(kind: &'static str, name: &str, expected: String) -> Self {
        Self { kind, name: name.into(), expected }
    }
}

fn position(kind: &'static str, choices: &[&str], name: &str) -> Result<usize, UnknownName> {
    let found = choices.iter().position(|&choice| choice == name);
    found.ok_or_else(|| UnknownName::new(kind, name, choices.join(", ")))
}

/// Declares a public enum that is spelled alike in JSON, by `Display` and for `FromStr`.
macro_rules! choice {
    (
        $(#[$meta:meta])* $name:ident $kind:literal $(as $internal:ty)? {
            $($(#[$variant_meta:meta])* $variant:ident $text:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name on the command line and in JSON, which [`str::parse`] reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            choice!(@internal [$($internal)?] $($variant)*);
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                position($kind, &[$($text),*], name).map(|at| Self::ALL[at])
            }
        }
    };
    (@internal [] $($variant:ident)*) => {};
    (@internal [$internal:ty] $($variant:ident)*) => {
        pub(crate) const fn internal(self) -> $internal {
            match self {
                $(Self::$variant => <$internal>::$variant,)*
            }
        }
    };
}

choice! {
    /// A programmable stage, in the order of the pipeline.
    Stage "stage" as bevel_builtins::Stage {
        /// A vertex shader.
        Vertex "vertex",
        /// A tessellation control shader.
        TessControl "tess-control",
        /// A tessellation evaluation shader.
        TessEvaluation "tess-evaluation",
        /// A geometry shader.
        Geometry "geometry",
        /// A fragment shader.
        Fragment "fragment",
        /// A compute shader, which becomes a kernel function.
        Compute "compute",
    }
}

choice! {
    /// The API whose rules apply on top of the shader's `#version`.
    #[derive(Default)]
    Spec "spec" as bevel_builtins::Spec {
        /// OpenGL ES, with every supported extension available.
        #[default]
        Gles "gles",
        /// WebGL 1, as browsers implement it.
        WebGl1 "webgl1",
        /// WebGL 2, as browsers implement it.
        WebGl2 "webgl2",
        /// ES 3.10 and 3.20 with `GL_KHR_vulkan_glsl`, and every supported extension available.
        Vulkan "vulkan",
    }
}

impl Spec {
    /// Whether it is a version of WebGL, which needs every guard.
    pub const fn is_webgl(self) -> bool {
        matches!(self, Self::WebGl1 | Self::WebGl2)
    }
}

choice! {
    /// A version of GLSL ES.
    GlslVersion "GLSL version" as bevel_builtins::Version {
        /// `#version 100`.
        Es100 "100",
        /// `#version 300 es`.
        Es300 "300es",
        /// `#version 310 es`.
        Es310 "310es",
        /// `#version 320 es`.
        Es320 "320es",
    }
}

choice! {
    /// A version of the Metal Shading Language.
    #[derive(Default)]
    MslVersion "MSL version" as bevel_ast::MslVersion {
        /// macOS 10.13 and iOS 11.
        V2_0 "2.0",
        /// macOS 10.14 and iOS 12.
        V2_1 "2.1",
        /// macOS 10.15 and iOS 13.
        V2_2 "2.2",
        /// macOS 11 and iOS 14.
        #[default]
        V2_3 "2.3",
        /// macOS 12 and iOS 15.
        V2_4 "2.4",
        /// macOS 13 and iOS 16.
        V3_0 "3.0",
        /// macOS 14 and iOS 17.
        V3_1 "3.1",
        /// macOS 15 and iOS 18.
        V3_2 "3.2",
        /// macOS 26 and iOS 26.
        V4_0 "4.0",
    }
}

choice! {
    /// The operating system whose dialect of MSL is written.
    #[derive(Default)]
    Platform "platform" as bevel_ast::Platform {
        /// macOS.
        #[default]
        MacOs "macos",
        /// iOS.
        Ios "ios",
    }
}

choice! {
    /// The GPUs that the output must be right on.
    Gpu "GPU" as bevel_ast::Gpu {
        /// Where Apple's GPUs and others differ, a function constant chooses.
        Any "any",
        /// Apple's own GPUs.
        Apple "apple",
        /// AMD, Intel and NVIDIA GPUs.
        Other "other",
    }
}

choice! {
    /// A family of GPUs, as `supportsFamily:` names it. An Apple family has all of those before it.
    GpuFamily "GPU family" {
        /// The A9 and A10.
        Apple3 "apple3",
        /// The A11.
        Apple4 "apple4",
        /// The A12.
        Apple5 "apple5",
        /// The A13.
        Apple6 "apple6",
        /// The A14 and M1.
        Apple7 "apple7",
        /// The A15, A16 and M2.
        Apple8 "apple8",
        /// The A17 Pro, A18, M3 and M4.
        Apple9 "apple9",
        /// The AMD and Intel GPUs of Macs. Those with Apple silicon have all of it too.
        Mac2 "mac2",
    }
}

choice! {
    /// When a stage's samplers and uniform blocks lie in an argument buffer. Those that the binding
    /// map names always keep their slots.
    #[derive(Default)]
    ArgumentBuffers "use of argument buffers" {
        /// The samplers where they do not fit in their slots, and likewise the uniform blocks.
        #[default]
        Auto "auto",
        /// In every stage.
        Always "always",
        /// A stage that lacks the slots is refused.
        Never "never",
    }
}

choice! {
    /// How the resources that the binding map leaves out get their slots.
    #[derive(Default)]
    Slots "choice of slots" {
        /// They take those that remain.
        #[default]
        Auto "auto",
        /// Those with `layout(binding = N)` take slot N, as if the binding map said so.
        Declared "declared",
    }
}

choice! {
    /// The GL state that the output is right for.
    DrawState "draw state" {
        /// GL's initial state, and what the other options say.
        Fixed "fixed",
        /// Optional function constants and the driver uniforms choose for each draw.
        Any "any",
    }
}

choice! {
    /// Which way up the program draws.
    #[derive(Default)]
    RenderTarget "render target" as bevel_tree_ops::plan::RenderTarget {
        /// The driver uniforms choose for each draw.
        #[default]
        Any "any",
        /// A texture with its rows in GL's order.
        Texture "texture",
        /// Upright in a drawable.
        Screen "screen",
    }
}

choice! {
    /// The range of clip-space depth that the vertex shader writes.
    #[derive(Default)]
    ClipDepth "clip depth" as bevel_tree_ops::plan::ClipDepth {
        /// GL's usual range.
        #[default]
        NegativeOneToOne "negative-one-to-one",
        /// Metal's range, which `EXT_clip_control` can select.
        ZeroToOne "zero-to-one",
        /// The driver uniforms choose for each draw.
        Any "any",
    }
}

choice! {
    /// The type that `mediump` and `lowp` floats are computed in.
    #[derive(Default)]
    Mediump "type" {
        /// 32 bits.
        #[default]
        Float "float",
        /// 16 bits. Buffer layouts do not change.
        Half "half",
    }
}

choice! {
    /// How transform feedback lays out what it captures.
    #[derive(Default)]
    FeedbackMode "feedback mode" {
        /// `GL_INTERLEAVED_ATTRIBS`: all varyings in one buffer.
        #[default]
        Interleaved "interleaved",
        /// `GL_SEPARATE_ATTRIBS`: a buffer for each varying.
        Separate "separate",
    }
}

choice! {
    /// A protection in the generated code that WebGL requires and GLSL ES does not.
    Guard "guard" {
        /// Dynamic indices are clamped to their array, vector or matrix.
        ClampIndices "clamp-indices",
        /// Variables and outputs start at zero.
        ZeroVariables "zero-variables",
        /// Division by zero, oversized shifts and out-of-range conversions give some value.
        DefinedArithmetic "defined-arithmetic",
        /// The optimizer cannot delete a loop that may never end.
        KeepLoops "keep-loops",
        /// A sparse fetch outside the texture gives zero, and counts as resident.
        BoundTexelFetches "bound-texel-fetches",
        /// The GPU runs the helper lanes that derivatives need.
        KeepHelperLanes "keep-helper-lanes",
    }
}

impl Guard {
    pub(crate) const fn internal(self) -> Guards {
        match self {
            Self::ClampIndices => Guards::CLAMP_INDICES,
            Self::ZeroVariables => Guards::ZERO_VARIABLES,
            Self::DefinedArithmetic => Guards::DEFINED_ARITHMETIC,
            Self::KeepLoops => Guards::KEEP_LOOPS,
            Self::BoundTexelFetches => Guards::BOUND_TEXEL_FETCHES,
            Self::KeepHelperLanes => Guards::KEEP_HELPER_LANES,
        }
    }
}
