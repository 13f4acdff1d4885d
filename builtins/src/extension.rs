//! The shader extensions that Bevel supports.

/// An extension that `#extension` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    AngleMultiDraw,
    ExtDrawBuffers,
    ExtFragDepth,
    ExtShaderTextureLod,
    OesStandardDerivatives,
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet(u64);

impl ExtensionSet {
    pub const EMPTY: Self = Self(0);

    pub const fn with(self, extension: Extension) -> Self {
        Self(self.0 | 1 << extension as u32)
    }

    pub const fn contains(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u32 != 0
    }
}
