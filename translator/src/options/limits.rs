use crate::UnknownName;
use serde::{Deserialize, Serialize};

/// GL's implementation limits, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits(std::collections::BTreeMap<String, i32>);

impl Limits {
    /// What Metal offers.
    pub fn new() -> Self {
        Self::default()
    }
    /// Sets a limit.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), UnknownName> {
        self.0.insert(name.into(), value);
        Ok(())
    }
    /// Gets a limit.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(name).copied()
    }
}
