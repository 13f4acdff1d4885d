//! What each Metal target can do.

use crate::{Code, Diagnostic, MslVersion, Platform, Span, Target};

/// Something that only some versions of MSL have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    Invariance,
    Interpolants,
    FramebufferFetch,
    HelperThreadQuery,
    PrimitiveId,
}

impl Capability {
    /// The first version that has it on a platform.
    pub const fn since(self, platform: Platform) -> MslVersion {
        use MslVersion::{V2_0, V2_1, V2_2, V2_3};
        let (macos, ios) = match self {
            Self::Invariance => (V2_1, V2_1),
            Self::Interpolants => (V2_3, V2_3),
            Self::FramebufferFetch => (V2_3, V2_0),
            Self::HelperThreadQuery => (V2_1, V2_3),
            Self::PrimitiveId => (V2_2, V2_3),
        };
        if matches!(platform, Platform::MacOs) { macos } else { ios }
    }
}

impl Target {
    pub fn has(self, capability: Capability) -> bool {
        self.version >= capability.since(self.platform)
    }

    /// Fails with an error that names `what` and the lowest version that can express it.
    pub fn require(self, capability: Capability, what: &str, span: Span) -> Result<(), Diagnostic> {
        if self.has(capability) {
            return Ok(());
        }
        let version = format!("{:?}", capability.since(self.platform))[1..].replace('_', ".");
        let platform = if self.platform == Platform::MacOs { "macOS" } else { "iOS" };
        let message = format!("{what} needs MSL {version} on {platform}");
        Err(Diagnostic::error(Code::NeedsNewerTarget, span, message)
            .with_help(format!("pass `--msl-version {version}`")))
    }
}
