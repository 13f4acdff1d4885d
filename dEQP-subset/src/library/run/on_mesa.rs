//! Runs a case's GLSL on Mesa. That tests the case and the harness, not the translator.

use anyhow::Result;

use super::judge::{Refusal, failure, first_mismatch, judge_build, trials};
use super::requirements::{Offer, sources};
use crate::library::case::{Case, Expectation, Requirement, Shaders, Stage};
use crate::library::specialize::{Glsl, Paint};
use crate::mesa::{self, Program, Sources};
use crate::report::Outcome;

struct Mesa;

impl Offer for Mesa {
    fn has_extension(&self, name: &str, _: &str) -> bool {
        mesa::has_extension(name).unwrap_or(false)
    }

    fn objection(&self, requirement: &Requirement) -> Option<String> {
        match requirement {
            Requirement::NotMesa(reason) => Some(reason.clone()),
            Requirement::ExactlyOneDrawBuffer => Some("Mesa has several draw buffers".to_owned()),
            _ => None,
        }
    }
}

pub fn execute(case: &Case) -> Result<Outcome> {
    let glsl = match sources(case, &Mesa, Paint::Verdict) {
        Ok(glsl) => glsl,
        Err(outcome) => return Ok(outcome),
    };
    let program = match judge_build(case, build(case, &glsl)?) {
        Ok(Some(program)) => program,
        Ok(None) => return Ok(Outcome::Passed),
        Err(fault) => return Ok(failure(&fault, &glsl, "")),
    };
    let trials = trials(case, &glsl, &program.interface);
    let outputs = trials.iter().map(|trial| program.run(&trial.job)).collect::<Result<Vec<_>>>()?;
    let mismatch = first_mismatch(trials.iter().map(|trial| trial.expected).zip(&outputs));
    Ok(mismatch.map_or(Outcome::Passed, |(_, fault)| failure(&fault, &glsl, "")))
}

fn build(case: &Case, glsl: &Glsl) -> Result<Result<Program, Refusal>> {
    let sources = Sources::draw(&glsl.vertex, &glsl.fragment);
    // Raising precision would repair programs that must fail for theirs.
    let runs = case.expectation == Expectation::Pass;
    let built = if runs { Program::at_full_precision(sources) } else { Program::new(sources) };
    let tested = if let Shaders::Only(stage, _) = case.shaders { stage } else { Stage::Vertex };
    Ok(built?.map_err(|refusal| match refusal {
        mesa::Refusal::Compile(log) => Refusal::Compile(tested, log),
        mesa::Refusal::Link(log) => Refusal::Link(log),
    }))
}
