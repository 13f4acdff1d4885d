//! Runs cases, and judges them by dEQP's rules.

mod on_bevel;
mod on_mesa;
mod requirements;

use anyhow::Result;
use metal_sim::run::Output;
use rayon::prelude::*;

use super::specialize::Glsl;
use super::trial::{Expected, Trial};
use super::{Case, Expectation, Shaders, Stage, rows};
use crate::interface::Interface;
use crate::metal::{Fault, Settings};
use crate::report::{CaseResult, Outcome, listing, progress};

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

/// Where a program was refused, with the log.
enum Refusal {
    Compile(Stage, String),
    Link(String),
}

/// Gives the program if the case goes on to use it, and `None` if it was rightly refused.
fn judge_build<P>(case: &Case, built: Result<P, Refusal>) -> Result<Option<P>, Fault> {
    use Expectation::{
        BuildSuccessful, CompileFail, CompileOrLinkFail, LinkFail, Pass, ValidationFail,
    };
    let is_generated = |stage| matches!(case.shaders, Shaders::Only(tested, _) if tested != stage);
    match (case.expectation, built) {
        (_, Err(Refusal::Compile(stage, log))) if is_generated(stage) => {
            Err(Fault::new("the harness's own shader does not compile", log))
        }
        (Pass | BuildSuccessful, Ok(program)) => Ok(Some(program)),
        (CompileFail | CompileOrLinkFail, Err(Refusal::Compile(..))) => Ok(None),
        (LinkFail | CompileOrLinkFail, Err(Refusal::Link(_))) => Ok(None),
        (CompileFail, Ok(_)) => Err(Fault::new("it compiles, but must not", "")),
        (CompileFail, Err(Refusal::Link(log))) => {
            Err(Fault::new("it fails to link, but must fail to compile", log))
        }
        (LinkFail | CompileOrLinkFail, Ok(_)) => Err(Fault::new("it links, but must not", "")),
        (ValidationFail, Ok(_)) => {
            Err(Fault::new("only a program pipeline can fail validation", ""))
        }
        (_, Err(Refusal::Compile(_, log))) => Err(Fault::new("it does not compile", log)),
        (_, Err(Refusal::Link(log))) => Err(Fault::new("it does not link", log)),
    }
}

fn trials(case: &Case, glsl: &Glsl, interface: &Interface) -> Vec<Trial> {
    match &case.shaders {
        _ if case.expectation != Expectation::Pass => Vec::new(),
        Shaders::SelfChecking(shaders) => vec![shaders.trial(interface)],
        _ => rows::trials(case, glsl),
    }
}

/// The first draw whose picture is wrong.
fn first_mismatch<'a>(
    draws: impl Iterator<Item = (Expected, &'a Output)>,
) -> Option<(Expected, Fault)> {
    let mut mismatches =
        draws.filter_map(|(expected, output)| Some((expected, expected.mismatch(output)?)));
    mismatches.next().map(|(expected, pixel)| match expected {
        Expected::Black => (expected, Fault::new("it accepts a wrong reference value", pixel)),
        _ => (expected, Fault::new("it computes a wrong value", pixel)),
    })
}

fn failure(fault: &Fault, glsl: &Glsl, more: &str) -> Outcome {
    let sources = listing("vertex GLSL", &glsl.vertex) + &listing("fragment GLSL", &glsl.fragment);
    Outcome::failed(fault.reason, format!("{}\n{sources}{more}", fault.log.trim_end()))
}
