//! What is compiled.

use super::target::Target;

/// MSL text, and the dialect that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source<'a> {
    pub text: &'a str,
    pub target: Target,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, target: Target) -> Self {
        Self { text, target }
    }
}
