//! The project's own cases, and tests of the harness that runs them.

mod bite;
mod command;
mod differential;
mod own_cases;

use bevel_deqp::library::{self, Case, Engine};
use bevel_deqp::metal::Settings;
use bevel_deqp::report::Outcome;
use bevel_deqp::suites::project_folder;

fn own_cases() -> Vec<Case> {
    library::discover(&project_folder().join("cases")).unwrap().remove(0).cases
}

/// The name, reason and detail of each case that fails.
fn failures(cases: &[Case], engine: Engine, settings: &Settings) -> Vec<String> {
    let results = library::run("cases", cases, engine, settings).unwrap().into_iter();
    let failures = results.filter_map(|result| match result.outcome {
        Outcome::Failed { reason, detail } => Some(format!("{}: {reason}\n{detail}", result.name)),
        Outcome::Passed | Outcome::Skipped { .. } => None,
    });
    failures.collect()
}
