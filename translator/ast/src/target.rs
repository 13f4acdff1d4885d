//! The Metal targets, and what each can do.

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
