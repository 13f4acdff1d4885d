//! The Metal targets, and what each can do.

use std::fmt;

use crate::{Code, Contents, Diagnostic, Span, Storage};

/// A version of the Metal Shading Language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MslVersion {
    V2_0,
    V2_1,
    V2_2,
    #[default]
    V2_3,
    V2_4,
    V3_0,
    V3_1,
    V3_2,
    V4_0,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Platform {
    #[default]
    MacOs,
    Ios,
}

/// The GPUs that the output must be right on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Gpu {
    /// Where Apple's GPUs and others differ, a function constant chooses.
    #[default]
    Any,
    Apple,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Target {
    pub version: MslVersion,
    pub platform: Platform,
    pub gpu: Gpu,
}

impl MslVersion {
    pub const ALL: [Self; 9] = [
        Self::V2_0,
        Self::V2_1,
        Self::V2_2,
        Self::V2_3,
        Self::V2_4,
        Self::V3_0,
        Self::V3_1,
        Self::V3_2,
        Self::V4_0,
    ];
}

impl fmt::Display for MslVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["2.0", "2.1", "2.2", "2.3", "2.4", "3.0", "3.1", "3.2", "4.0"][*self as usize])
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MacOs => "macOS",
            Self::Ios => "iOS",
        })
    }
}

macro_rules! capabilities {
    ($($name:ident $macos:ident $ios:ident $description:literal,)*) => {
        /// Something that not every target can do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Capability {
            $(#[doc = $description] $name,)*
        }

        const _: () = assert!(Capability::ALL.len() <= u32::BITS as usize);

        impl Capability {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// For a set of them in a `u32`.
            pub const fn bit(self) -> u32 {
                1 << self as u32
            }

            /// The lowest version that has it.
            pub const fn since(self, platform: Platform) -> MslVersion {
                match (self, platform) {
                    $((Self::$name, Platform::MacOs) => MslVersion::$macos,
                    (Self::$name, Platform::Ios) => MslVersion::$ios,)*
                }
            }

            /// What it is in GLSL's terms, as the subject of a sentence.
            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$name => $description,)*
                }
            }
        }
    };
}

capabilities! {
    // The columns are macOS and iOS.
    Invariance        V2_1 V2_1 "an invariant position",
    VertexStores      V2_1 V2_1 "transform feedback, or a store to a buffer from a vertex shader",
    VertexImageStores V2_2 V2_2 "a store to an image from a vertex shader",
    Interpolants      V2_3 V2_3 "interpolation at a chosen point",
    FramebufferFetch  V2_3 V2_0 "framebuffer fetch",
    HelperThreadQuery V2_1 V2_3 "`gl_HelperInvocation`",
    PrimitiveId       V2_2 V2_3 "`gl_PrimitiveID`",
    Layers            V2_0 V2_1 "writing `gl_Layer`",
    Multiview         V2_0 V2_1 "multiview",
    TextureBuffers    V2_1 V2_1 "a buffer texture",
    MultisampleArrays V2_0 V2_3 "a multisample array texture",
    ShadowLevels      V2_3 V2_0 "a shadow lookup with a level, bias, gradient or clamp other than a constant zero",
    LevelClamp        V2_2 V2_2 "a lookup with a level clamp",
    SparseTextures    V2_3 V2_2 "a sparse lookup",
    ImageAtomics      V3_1 V3_1 "an atomic operation on an image",
    Coherence         V3_2 V3_2 "ordering `coherent` memory before an atomic operation",
    MemoryFences      V3_2 V3_2 "a memory barrier that orders accesses, where a whole work group cannot wait",
    VolatileImages    V3_2 V3_2 "a `volatile` image that is only read, beside a store to another image",
    CubeImageAtomics  V4_0 V4_0 "an atomic operation on a cube image",
}

impl Target {
    /// Whether a kernel can declare the size of its threadgroups.
    pub fn has_threadgroup_sizes(self) -> bool {
        self.version >= MslVersion::V2_1
    }

    /// What the memory of a shared variable or a constant cannot hold as it is.
    pub fn cannot_hold(self, storage: Storage) -> Contents {
        match storage {
            // A `bool` in threadgroup memory is reported to crash some of Metal's compilers.
            Storage::Shared if self.version >= MslVersion::V3_0 => Contents::BOOL,
            Storage::Shared => Contents::BOOL | Contents::MATRIX,
            // A matrix's constructor is not `constexpr`, and program scope can run no other.
            Storage::GlobalConstant(_) => Contents::MATRIX,
            _ => Contents::empty(),
        }
    }

    pub fn supports(self, capability: Capability) -> bool {
        self.version >= capability.since(self.platform)
    }

    /// The error for a use at `span`, unless the target can do it.
    pub fn require(self, capability: Capability, span: Span) -> Result<(), Diagnostic> {
        if self.supports(capability) {
            return Ok(());
        }
        let Self { version, platform, .. } = self;
        let (what, since) = (capability.description(), capability.since(platform));
        let message =
            format!("{what} needs MSL {since} on {platform}, and the target is {version}");
        let help = format!("translate with `--msl-version {since}` or later");
        Err(Diagnostic::error(Code::NeedsNewerTarget, span, message).with_help(help))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_this_table() {
        let row = |capability: &Capability| {
            let [macos, ios] = [Platform::MacOs, Platform::Ios].map(|on| capability.since(on));
            format!("| {} | {macos} | {ios} |\n", capability.description())
        };
        let rows: String = Capability::ALL.iter().map(row).collect();
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/targets.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        assert!(manual.contains(&format!("|---|\n{rows}\n")), "docs/targets.md needs:\n{rows}");
    }

    #[test]
    fn a_refusal_names_the_lowest_version_on_its_platform() {
        let on = |platform| Target { version: MslVersion::V2_2, platform, ..Target::default() };
        assert_eq!(on(Platform::Ios).require(Capability::SparseTextures, Span::NONE), Ok(()));
        let error =
            on(Platform::MacOs).require(Capability::SparseTextures, Span::NONE).unwrap_err();
        assert_eq!(error.message, "a sparse lookup needs MSL 2.3 on macOS, and the target is 2.2");
    }
}
