//! How each case ended, and the totals of a suite.

use std::fmt;
use std::iter::Sum;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed {
        /// One line.
        reason: String,
        /// What it takes to find the fault: sources, logs, expected and actual values.
        detail: String,
    },
    Skipped {
        /// The same on every machine, since snapshots hold it.
        reason: String,
    },
}

impl Outcome {
    pub fn failed(reason: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::Failed { reason: reason.into(), detail: detail.into() }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self::Skipped { reason: reason.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseResult {
    pub name: String,
    pub outcome: Outcome,
    /// What a pass rests on, if the case did not pass as it stands.
    pub proviso: Option<String>,
}

impl CaseResult {
    pub fn new(name: impl Into<String>, outcome: Outcome) -> Self {
        Self { name: name.into(), outcome, proviso: None }
    }
}

/// A finished run of a suite.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// Also names its snapshot file.
    pub name: String,
    /// Where the cases come from, with the commit or version.
    pub origin: String,
    pub results: Vec<CaseResult>,
    /// Measurements to print beside the totals. Snapshots leave them out.
    pub notes: Vec<String>,
}

impl Suite {
    pub fn new(
        name: impl Into<String>,
        origin: impl Into<String>,
        results: Vec<CaseResult>,
    ) -> Self {
        Self { name: name.into(), origin: origin.into(), results, notes: Vec::new() }
    }

    pub fn totals(&self) -> Totals {
        self.results.iter().map(|result| Totals::of(&result.outcome)).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Totals {
    fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Passed => Self { passed: 1, ..Self::default() },
            Outcome::Failed { .. } => Self { failed: 1, ..Self::default() },
            Outcome::Skipped { .. } => Self { skipped: 1, ..Self::default() },
        }
    }

    pub fn cases(self) -> usize {
        self.passed + self.failed + self.skipped
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), |sum, next| Self {
            passed: sum.passed + next.passed,
            failed: sum.failed + next.failed,
            skipped: sum.skipped + next.skipped,
        })
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}
