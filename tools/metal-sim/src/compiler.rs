//! Checks and builds many sources at a time.

use crate::{Error, Module, Rejection, Target};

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

/// Gives each source's verdict under Metal's static rules, in order.
///
/// Pass as many as possible at once: they are deduplicated, batched, spread over the cores and cached.
pub fn check_all(_sources: &[Source]) -> Result<Vec<Result<(), Rejection>>, Error> {
    Err(Error::Clang("the stand-in library is missing".into()))
}

/// Checks each source as [`check_all`] does, and compiles and loads those that pass.
pub fn build_all(_sources: &[Source]) -> Result<Vec<Result<Module, Rejection>>, Error> {
    Err(Error::Clang("the stand-in library is missing".into()))
}

/// [`check_all`] for one source.
pub fn check(source: Source) -> Result<Result<(), Rejection>, Error> {
    Ok(check_all(&[source])?.remove(0))
}

/// [`build_all`] for one source.
pub fn build(source: Source) -> Result<Result<Module, Rejection>, Error> {
    Ok(build_all(&[source])?.remove(0))
}
