//! What is compiled, and how.

use super::target::Target;

/// MSL text, and the dialect that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source<'a> {
    pub text: &'a str,
    pub target: Target,
    /// It changes what the code does, and never the verdict.
    pub build: Build,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, target: Target) -> Self {
        Self { text, target, build: Build::Trapping }
    }

    pub fn with_build(self, build: Build) -> Self {
        Self { build, ..self }
    }
}

/// How a source becomes native code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Build {
    /// Not optimized, with exact arithmetic. Undefined behaviour traps.
    Trapping,
    /// At `-O2`, where the optimizer exploits undefined behaviour. A `#pragma METAL fp` that comes
    /// before every function can turn either liberty off.
    Optimized {
        /// No NaN, infinity or signed zero is assumed, and operations may be regrouped.
        fast_math: bool,
        /// A product and a sum may be fused.
        fp_contract: bool,
    },
}

impl Build {
    /// What Xcode and Metal do when they are given no options.
    pub const XCODE_DEFAULT: Self = Self::Optimized { fast_math: true, fp_contract: true };
}
