//! Selects cases by name.

use std::num::NonZeroU64;

use anyhow::Result;
use globset::{Glob, GlobSet};

/// Accepts the names that match any of its globs. Without globs it accepts every name.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    globs: GlobSet,
    sample: Option<NonZeroU64>,
}

impl Filter {
    pub fn new(globs: &[impl AsRef<str>]) -> Result<Self> {
        let globs =
            globs.iter().map(|glob| Glob::new(glob.as_ref())).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { globs: GlobSet::new(globs)?, sample: None })
    }

    /// Accepts only one name in `sample`, the same ones on every run.
    pub fn sampling(self, sample: Option<NonZeroU64>) -> Self {
        Self { sample, ..self }
    }

    pub fn accepts(&self, name: &str) -> bool {
        (self.globs.is_empty() || self.globs.is_match(name))
            && self.sample.is_none_or(|every| name_hash(name) % every == 0)
    }
}

/// The same on every machine and in every release of Rust.
pub fn name_hash(name: &str) -> u64 {
    u64::from_le_bytes(blake3::hash(name.as_bytes()).as_bytes().as_chunks().0[0])
}
