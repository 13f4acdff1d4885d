//! Runs recorded programs on Mesa and in the simulator, with the same seeded inputs, and compares.

mod compare;
mod dice;
mod recipe;
mod recipes;
mod reference;
mod scene;
mod spread;

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Result, ensure};
use bevel::{Limits, Spec, Translation};
use metal_sim::run::{Job, Output, Topology};
use rayon::prelude::*;

use self::compare::{Sample, Tally, samples};
use self::dice::Roll;
use self::recipe::Geometry;
use self::scene::Scene;
use self::spread::{Spread, render};
use crate::browser::Record;
use crate::mesa::Program;
use crate::metal::{self, Fault, Mediump, Settings};
use crate::report::{CaseResult, Outcome, progress};

const PROGRAMS_AT_ONCE: usize = 500;
const DRAWS: usize = 2;

/// Of this many scattered draws, those that show the most on Mesa are compared.
const SCATTERED_CANDIDATES: usize = 24;
/// How far the search goes on while no draw shows anything.
const MOST_CANDIDATES: usize = 600;

const DIFFERENCES_SHOWN: usize = 8;

/// Gives each record's result, and a line that counts the values.
pub fn run(
    suite: &str,
    records: &[Record],
    limits: &Limits,
    settings: &Settings,
) -> Result<(Vec<CaseResult>, String)> {
    ensure!(
        settings.mediump == Mediump::Float,
        "the reference computes in 32 bits, so --mediump half cannot match it"
    );
    let bar = progress(suite, records.len());
    let (mut results, mut total) = (Vec::new(), Tally::default());
    for chunk in records.chunks(PROGRAMS_AT_ONCE) {
        let prepared = chunk.par_iter().map(|record| prepare(record, limits, settings));
        let prepared = prepared.collect::<Result<Vec<_>>>()?;
        let work: Vec<_> =
            prepared.iter().flatten().map(|ready| (&ready.translation, &ready.jobs[..])).collect();
        let mut outputs = metal::execute(&work, settings)?.into_iter();
        let ran = prepared
            .into_iter()
            .map(|ready| ready.map(|ready| (ready, outputs.next().expect("one for each"))));
        let judged = chunk.par_iter().zip(ran.collect::<Vec<_>>()).map(|(record, ran)| match ran {
            Ok((ready, outputs)) => judge(record, &ready, outputs),
            Err(outcome) => Ok((outcome, Tally::default())),
        });
        for (record, (outcome, tally)) in chunk.iter().zip(judged.collect::<Result<Vec<_>>>()?) {
            results.push(CaseResult::new(&record.name, outcome));
            total += tally;
        }
        bar.inc(chunk.len() as u64);
    }
    Ok((results, total.to_string()))
}

/// A translated program, its draws, and what Mesa made of each.
struct Ready {
    translation: Translation,
    scene: Scene,
    jobs: Vec<Job>,
    draws: Vec<(Roll, Vec<Sample>)>,
}

/// The inner error is the outcome of a record that cannot be run.
fn prepare(
    record: &Record,
    limits: &Limits,
    settings: &Settings,
) -> Result<Result<Ready, Outcome>> {
    let recipe = match recipes::choose(record) {
        Ok(recipe) => recipe,
        Err(reason) => return Ok(Err(Outcome::skipped(reason))),
    };
    let translation = match translate(record, limits, recipe.topology(), settings) {
        Ok(translation) => translation,
        Err(outcome) => return Ok(Err(outcome)),
    };
    let program = match reference::build(record)? {
        Ok(program) => program,
        Err(refusal) => return Ok(Err(Outcome::skipped(refusal.to_string()))),
    };
    let scene = Scene::new(&record.name, recipe, translation.reflection(), &program.interface);
    let draws = choose_draws(&scene, &program)?;
    let surfaces = settings.surfaces().iter().cycle();
    let jobs = draws
        .iter()
        .zip(surfaces)
        .map(|((roll, _), &surface)| settings.aim(&scene.job(*roll), surface));
    Ok(Ok(Ready { jobs: jobs.collect(), translation, scene, draws }))
}

fn translate(
    record: &Record,
    limits: &Limits,
    topology: Topology,
    settings: &Settings,
) -> Result<Translation, Outcome> {
    let linked = match record.link_ok {
        Some(true) => record.link(limits),
        // Browsers refuse to capture arrays or many components, which OpenGL ES allows.
        _ if record.feedback.is_some() => {
            Record { api: Spec::Gles, ..record.clone() }.link(&roomy_feedback(limits))
        }
        _ => return Err(Outcome::skipped("the browser did not link it")),
    };
    let options = settings.options().default_point_size(topology == Topology::Points);
    match linked.and_then(|program| metal::translate(&program, &options)) {
        Ok(translation) => Ok(translation),
        Err(fault) if crate::browser::is_out_of_samplers(record, &fault) => {
            Err(Outcome::skipped("it needs more than Metal's 16 samplers"))
        }
        Err(fault) => Err(failure(record, &fault, "")),
    }
}

fn roomy_feedback(limits: &Limits) -> Limits {
    let mut limits = limits.clone();
    for mode in ["SEPARATE", "INTERLEAVED"] {
        limits
            .set(&format!("MAX_TRANSFORM_FEEDBACK_{mode}_COMPONENTS"), 128)
            .expect("a limit of GL");
    }
    // These programs give each captured vector an attribute of its own.
    limits.set("MAX_VERTEX_ATTRIBS", 31).expect("a limit of GL");
    limits
}

fn choose_draws(scene: &Scene, program: &Program) -> Result<Vec<(Roll, Vec<Sample>)>> {
    let is_scattered = scene.recipe.geometry() == Geometry::Scattered;
    let wanted = if is_scattered { SCATTERED_CANDIDATES } else { DRAWS };
    let (mut draws, mut shows_something) = (Vec::new(), !is_scattered);
    while draws.len() < if shows_something { wanted } else { MOST_CANDIDATES } {
        let roll = Roll { seed: draws.len() as u64, nudge: 0 };
        let samples = render(scene, program, roll)?;
        shows_something |= variety(&samples) > 0;
        draws.push((roll, samples));
    }
    if is_scattered {
        draws.sort_by_cached_key(|(_, samples)| Reverse(variety(samples)));
    }
    draws.truncate(DRAWS);
    Ok(draws)
}

fn variety(samples: &[Sample]) -> usize {
    let informative = samples.iter().filter(|sample| sample.is_informative());
    informative.map(|sample| sample.value.to_bits()).collect::<HashSet<_>>().len()
}

fn judge(
    record: &Record,
    ready: &Ready,
    outputs: Result<Vec<Output>, Fault>,
) -> Result<(Outcome, Tally)> {
    let failed = |fault: &Fault| failure(record, fault, &metal::listings(&ready.translation));
    let tally = match outputs {
        Ok(outputs) => tally(record, ready, &outputs)?,
        Err(fault) => return Ok((failed(&fault), Tally::default())),
    };
    let outcome = if !tally.differences.is_empty() {
        let shown: Vec<&str> =
            tally.differences.iter().take(DIFFERENCES_SHOWN).map(String::as_str).collect();
        failed(&Fault::new("it differs from Mesa", format!("{}\n{tally}", shown.join("\n"))))
    } else if tally.compared() + tally.unstable == 0 {
        Outcome::skipped("no seeded draw covers a pixel")
    } else if tally.compared() < tally.unstable {
        Outcome::skipped("most of its values are undefined or unstable on Mesa itself")
    } else {
        Outcome::Passed
    };
    Ok((outcome, tally))
}

/// The reference's spread is measured only where a value is outside the plain tolerance, and the
/// variants that cost most only where the others do not account for it.
fn tally(record: &Record, ready: &Ready, outputs: &[Output]) -> Result<Tally> {
    let (mut total, mut spread) = (Tally::default(), Spread::new(record, &ready.scene));
    for ((roll, expected), output) in ready.draws.iter().zip(outputs) {
        let (actual, mut variants) = (samples(&ready.scene, output), Vec::new());
        let mut tally = Tally::new(expected, &actual, &variants);
        for measure in [Spread::of_inputs, Spread::of_built_ins, Spread::of_positions] {
            if !tally.differences.is_empty() {
                variants.extend(measure(&mut spread, *roll)?);
                tally = Tally::new(expected, &actual, &variants);
            }
        }
        total += tally;
    }
    Ok(total)
}

fn failure(record: &Record, fault: &Fault, msl: &str) -> Outcome {
    Outcome::failed(fault.reason, format!("{}\n{}{msl}", fault.log.trim_end(), record.listings()))
}
