//! Runs programs on Mesa and in the simulator, with the same seeded inputs, and compares.

mod compare;
mod dice;
mod recipe;
mod recipes;
mod reference;
mod round;
mod scene;
mod spread;
mod steady;

use anyhow::{Result, ensure};
use bevel::{Limits, Mediump};

pub(crate) use self::compare::{Site, Tally};
pub(crate) use self::dice::Dice;
pub(crate) use self::recipe::{Geometry, Input, Recipe};
pub(crate) use self::recipes::Engine as EngineInputs;
pub(crate) use self::round::{Bench, Drawn, Subject, Verdict};
pub(crate) use self::scene::UNTOUCHED;
pub(crate) use self::steady::without_comments;
use crate::browser::Record;
use crate::mesa::Isolated;
use crate::metal::Settings;
use crate::report::{CaseResult, Outcome, progress};

const PROGRAMS_AT_ONCE: usize = 250;

/// Gives each record's result, and a line that counts the values.
pub fn run(
    suite: &str,
    records: &[Record],
    limits: &Limits,
    settings: &Settings,
    mesa: &Isolated,
) -> Result<(Vec<CaseResult>, String)> {
    let (bar, bench) = (progress(suite, records.len()), Bench { limits, settings, mesa });
    let (mut results, mut total) = (Vec::new(), Tally::default());
    for chunk in records.chunks(PROGRAMS_AT_ONCE) {
        let mut subjects = Vec::new();
        for record in chunk {
            match recipes::choose(record) {
                Ok(recipe) => {
                    subjects.push(Subject { record: record.clone(), recipe, rolls: Vec::new() })
                }
                Err(why) => results.push(CaseResult::new(&record.name, Outcome::skipped(why))),
            }
        }
        for (subject, finding) in subjects.iter().zip(examine(bench, &subjects)?) {
            results.push(finding.result(&subject.record.name));
            total += finding.tally();
        }
        bar.inc(chunk.len() as u64);
    }
    Ok((results, total.to_string()))
}

/// How a program fared.
pub(crate) struct Finding {
    pub as_written: Verdict,
    /// If it differs as written: the operations that account for all of that, and the proof.
    steadied: Option<(String, Tally)>,
}

impl From<Verdict> for Finding {
    fn from(as_written: Verdict) -> Self {
        Self { as_written, steadied: None }
    }
}

impl Finding {
    pub fn result(&self, name: &str) -> CaseResult {
        match &self.steadied {
            None => CaseResult::new(name, self.as_written.outcome.clone()),
            Some((operations, _)) => CaseResult {
                proviso: Some(format!("equal once both sides avoid {operations}")),
                ..CaseResult::new(name, Outcome::Passed)
            },
        }
    }

    pub fn tally(&self) -> Tally {
        self.steadied.as_ref().map_or_else(|| self.as_written.tally(), |(_, tally)| tally.clone())
    }

    fn is_unexplained(&self) -> bool {
        let differs = |draw: &Drawn| !draw.tally.differences.is_empty();
        self.steadied.is_none() && self.as_written.draws.iter().any(differs)
    }
}

/// Draws each program. One that differs makes the same draws again under each rule of [`steady`],
/// until all its values are equal.
pub(crate) fn examine(bench: Bench, subjects: &[Subject]) -> Result<Vec<Finding>> {
    ensure!(
        bench.settings.mediump == Mediump::Float,
        "the reference computes in 32 bits, so --mediump half cannot match it"
    );
    let mut findings: Vec<Finding> = bench.round(subjects)?.into_iter().map(Into::into).collect();
    for rules in steady::attempts() {
        let (mut suspects, mut again) = (Vec::new(), Vec::new());
        for (subject, finding) in subjects.iter().zip(&mut findings) {
            // A cell's recipe keeps inside each operation's domain, so nothing excuses its program.
            if finding.is_unexplained()
                && subject.recipe.geometry().is_scattered()
                && let Some((record, operations)) = steady::apply(rules, &subject.record)
            {
                let rolls = finding.as_written.draws.iter().map(|draw| draw.roll).collect();
                again.push(Subject { record, recipe: subject.recipe.clone(), rolls });
                suspects.push((finding, operations));
            }
        }
        if again.is_empty() {
            continue;
        }
        for ((finding, operations), verdict) in suspects.into_iter().zip(bench.round(&again)?) {
            if verdict.outcome == Outcome::Passed {
                finding.steadied = Some((operations, verdict.tally()));
            }
        }
    }
    Ok(findings)
}
