//! Selects cases by name.

use anyhow::Result;
use globset::{Glob, GlobSet};

/// Accepts the names that match any of its globs. Without globs it accepts every name.
#[derive(Clone, Debug, Default)]
pub struct Filter(GlobSet);

impl Filter {
    pub fn new(globs: &[impl AsRef<str>]) -> Result<Self> {
        let globs =
            globs.iter().map(|glob| Glob::new(glob.as_ref())).collect::<Result<Vec<_>, _>>()?;
        Ok(Self(GlobSet::new(globs)?))
    }

    pub fn accepts(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.is_match(name)
    }
}
