//! The committed record of a suite: its origin, its totals, and each skip and proviso.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::results::{Outcome, Suite};

fn render(suite: &Suite) -> String {
    let mut lines: Vec<String> = (suite.results.iter())
        .filter_map(|case| match (&case.outcome, &case.proviso) {
            (Outcome::Skipped { reason }, _) => {
                Some(format!("skipped {}: {}\n", case.name, first_line(reason)))
            }
            (Outcome::Passed, Some(proviso)) => Some(format!("passed {}: {proviso}\n", case.name)),
            _ => None,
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

/// What keeps a suite from being accepted, if anything. `update` first rewrites its snapshot in
/// `folder`, unless a case failed.
pub fn objection(suite: &Suite, folder: &Path, update: bool) -> Result<Option<String>> {
    if suite.totals().failed > 0 {
        return Ok(Some(format!("FAILED {}; no snapshot can hold a failure", suite.name)));
    }
    let (path, current) = (path(suite, folder), render(suite));
    if update {
        fs::write(&path, &current).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let committed =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let changes = [only_in(&committed, &current, '-'), only_in(&current, &committed, '+')].concat();
    Ok((!changes.is_empty())
        .then(|| format!("CHANGED {}; --update accepts it\n{}", suite.name, changes.join("\n"))))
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

    fn suite(outcome: Outcome) -> Suite {
        Suite::new("own", "commit 1", vec![CaseResult::new("a", outcome)])
    }

    #[test]
    fn a_new_skip_or_proviso_is_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let objection = |suite: &Suite, update| objection(suite, folder.path(), update).unwrap();
        let mut passing = suite(Outcome::Passed);
        assert_eq!(objection(&passing, true), None);

        let skipping = objection(&suite(Outcome::skipped("too hard")), false).unwrap();
        assert!(skipping.ends_with("\n+ skipped a: too hard"), "{skipping}");
        passing.results[0].proviso = Some("with luck".to_owned());
        assert!(objection(&passing, false).unwrap().ends_with("\n+ passed a: with luck"));
    }

    #[test]
    fn a_failure_is_neither_recorded_nor_accepted() {
        let folder = tempfile::tempdir().unwrap();
        let (failing, file) = (suite(Outcome::failed("wrong", "")), folder.path().join("own.txt"));
        assert!(objection(&failing, folder.path(), true).unwrap().is_some());
        assert!(!file.exists());

        fs::write(&file, render(&failing)).unwrap();
        assert!(objection(&failing, folder.path(), false).unwrap().is_some());
    }
}
