//! The results of a suite, and the forms that they are written in.

mod filter;
pub mod junit;
mod results;
pub mod snapshot;

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use filter::{Filter, name_hash};
pub use results::{CaseResult, Outcome, Suite, Totals};

/// A bar on standard error, which shows only on a terminal and goes away when dropped.
pub fn progress(suite: &str, cases: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {elapsed}")
        .expect("a valid template");
    let bar = ProgressBar::new(cases as u64)
        .with_style(style)
        .with_prefix(suite.to_owned())
        .with_finish(ProgressFinish::AndClear);
    // Cases end in batches, and one batch can take a minute.
    bar.enable_steady_tick(Duration::from_secs(1));
    bar
}

/// A titled listing with line numbers, for the detail of a failure.
pub fn listing(title: &str, text: &str) -> String {
    let lines = text.lines().zip(1..).map(|(line, number)| format!("{number:4} | {line}\n"));
    format!("--- {title}\n{}", lines.collect::<String>())
}

/// A failure's detail, up to its first [`listing`].
pub fn without_listings(detail: &str) -> &str {
    detail.split_once("\n--- ").map_or(detail, |(log, _)| log)
}
