//! The committed record of a suite: its origin, its totals, and each case that does not pass.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::results::{Outcome, Suite};

pub fn render(suite: &Suite) -> String {
    let mut lines: Vec<String> = (suite.results.iter())
        .filter_map(|case| match &case.outcome {
            Outcome::Passed => None,
            Outcome::Failed { reason, .. } => {
                Some(format!("failed {}: {}\n", case.name, first_line(reason)))
            }
            Outcome::Skipped { reason } => {
                Some(format!("skipped {}: {}\n", case.name, first_line(reason)))
            }
        })
        .collect();
    lines.sort();
    format!(
        "suite: {}\norigin: {}\nresult: {}\n{}",
        suite.name,
        suite.origin,
        suite.totals(),
        lines.concat()
    )
}

/// The lines that left (`-`) or joined (`+`) the suite's snapshot in `folder`.
pub fn changes(suite: &Suite, folder: &Path) -> Result<Vec<String>> {
    let path = path(suite, folder);
    let committed =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let current = render(suite);
    Ok([only_in(&committed, &current, '-'), only_in(&current, &committed, '+')].concat())
}

pub fn update(suite: &Suite, folder: &Path) -> Result<()> {
    let path = path(suite, folder);
    fs::write(&path, render(suite)).with_context(|| format!("cannot write {}", path.display()))
}

fn path(suite: &Suite, folder: &Path) -> PathBuf {
    folder.join(format!("{}.txt", suite.name))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn only_in(text: &str, other: &str, mark: char) -> Vec<String> {
    let other: HashSet<&str> = other.lines().collect();
    text.lines().filter(|line| !other.contains(line)).map(|line| format!("{mark} {line}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::results::CaseResult;

    #[test]
    fn a_new_failure_is_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let mut suite = Suite::new("own", "commit 1", vec![CaseResult::new("a", Outcome::Passed)]);
        update(&suite, folder.path()).unwrap();
        assert!(changes(&suite, folder.path()).unwrap().is_empty());

        suite.results[0].outcome = Outcome::failed("wrong value", "long story");
        assert_eq!(
            changes(&suite, folder.path()).unwrap(),
            [
                "- result: 1 passed, 0 failed, 0 skipped",
                "+ result: 0 passed, 1 failed, 0 skipped",
                "+ failed a: wrong value"
            ]
        );
    }
}
