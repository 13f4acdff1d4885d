//! Runs cases on Bevel or on Mesa.

mod judge;
mod on_bevel;
mod on_mesa;
mod requirements;

use anyhow::Result;
use rayon::prelude::*;

use super::case::Case;
use crate::export::Export;
use crate::metal::Settings;
use crate::report::{CaseResult, Outcome, progress};

/// Enough for clang's batches to be full, and few enough for the bar to move.
const CASES_AT_ONCE: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Translate, and run the MSL in the simulator
    #[default]
    Metal,
    /// Only compile and link, which needs no clang
    Verdicts,
    /// Run the GLSL on Mesa, to confirm a case itself
    Mesa,
}

pub fn run(
    suite: &str,
    cases: &[Case],
    engine: Engine,
    settings: &Settings,
) -> Result<Vec<CaseResult>> {
    let bar = progress(suite, cases.len());
    let mut outcomes = Vec::new();
    for chunk in cases.chunks(CASES_AT_ONCE) {
        outcomes.extend(match engine {
            Engine::Metal => on_bevel::execute(chunk, settings)?,
            Engine::Verdicts => chunk.par_iter().map(on_bevel::verdict).collect(),
            Engine::Mesa => chunk.par_iter().map(on_mesa::execute).collect::<Result<_>>()?,
        });
        bar.inc(chunk.len() as u64);
    }
    Ok(cases
        .iter()
        .zip(outcomes)
        .map(|(case, outcome)| CaseResult::new(&case.name, outcome))
        .collect())
}

/// Judges the verdicts, and writes the MSL in place of running it.
pub fn export(
    suite: &str,
    cases: &[Case],
    settings: &Settings,
    mut export: Export,
) -> Result<Vec<CaseResult>> {
    let (bar, mut results) = (progress(suite, cases.len()), Vec::new());
    for chunk in cases.chunks(CASES_AT_ONCE) {
        let translations: Vec<_> =
            chunk.par_iter().map(|case| on_bevel::translation(case, settings)).collect();
        for (case, translation) in chunk.iter().zip(translations) {
            if let Ok(translation) = &translation {
                export.add(&case.name, translation)?;
            }
            results.push(CaseResult::new(&case.name, translation.err().unwrap_or(Outcome::Passed)));
        }
        bar.inc(chunk.len() as u64);
    }
    Ok(results)
}
