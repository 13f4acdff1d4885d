//! Checks and builds many sources at a time.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;

use super::clang::batch::{Batch, Unit};
use super::clang::cache::{self, Outcome};
use super::clang::toolchain::{Setting, Toolchain};
use super::cost::{Cost, Specialization};
use super::error::{Error, Rejection};
use super::module::Module;
use super::prepare::{Goal, Prepared, prepare, requested_build};
use super::source::Source;

/// Bytes of source in one translation unit. Clang's start-up is then a few percent of its work.
const BATCH_BYTES: usize = 1 << 20;

/// Below this, a second process costs more than it saves.
const SMALLEST_SPLIT_BYTES: usize = 1 << 15;

/// Gives each source's verdict under Metal's static rules, in order.
///
/// Pass as many as possible at once: they are deduplicated, batched, spread over the cores and cached.
pub fn check_all(sources: &[Source]) -> Result<Vec<Result<(), Rejection>>, Error> {
    compile(sources, Goal::Check, |_, _, _| Ok(()))
}

/// [`check_all`] without the hazards: the verdicts that Apple's compiler alone would give. It is for
/// calibration on files that are known to compile, and too lax for anything that is to run.
pub fn check_front_end(sources: &[Source]) -> Result<Vec<Result<(), Rejection>>, Error> {
    compile(sources, Goal::FrontEnd, |_, _, _| Ok(()))
}

/// Checks each source as [`check_all`] does, and compiles and loads those that pass.
pub fn build_all(sources: &[Source]) -> Result<Vec<Result<Module, Rejection>>, Error> {
    compile(sources, Goal::Run, |toolchain, unit, outcome| {
        let Outcome::Built(library) = outcome else { unreachable!("the goal is a library") };
        let path = toolchain.cache.library(library);
        Module::load(&path, &unit.key, unit.prepared.interface.clone())
    })
}

/// Optimizes the first entry point of each source, and counts what is left. Hazards are allowed.
pub fn count_all(
    sources: &[Source],
    constants: Specialization,
) -> Result<Vec<Result<Cost, Rejection>>, Error> {
    compile(sources, Goal::Count(constants), |_, _, outcome| match outcome {
        Outcome::Counted(cost) => Ok(*cost),
        _ => unreachable!("the goal is a count"),
    })
}

/// [`check_all`] for one source.
pub fn check(source: Source) -> Result<Result<(), Rejection>, Error> {
    Ok(check_all(&[source])?.remove(0))
}

/// [`build_all`] for one source.
pub fn build(source: Source) -> Result<Result<Module, Rejection>, Error> {
    Ok(build_all(&[source])?.remove(0))
}

/// `finish` makes the result for an accepted unit, from its outcome.
fn compile<T: Clone>(
    sources: &[Source],
    goal: Goal,
    finish: fn(&Toolchain, &Unit, &Outcome) -> Result<T, Error>,
) -> Result<Vec<Result<T, Rejection>>, Error> {
    let toolchain = Toolchain::shared()?;
    let mut distinct = Vec::new();
    let mut positions = HashMap::new();
    let order: Vec<usize> = (sources.iter())
        .map(|source| {
            *positions.entry(source).or_insert_with(|| {
                distinct.push(*source);
                distinct.len() - 1
            })
        })
        .collect();

    let units: Vec<_> = distinct.par_iter().map(|&source| unit(source, goal)).collect();
    let mut outcomes: HashMap<String, Outcome> = (units.par_iter().flatten())
        .filter_map(|unit| Some((unit.key.clone(), toolchain.cache.get(&unit.key)?)))
        .collect();
    let mut seen = HashSet::new();
    let missing = (units.iter().flatten())
        .filter(|unit| !outcomes.contains_key(&unit.key) && seen.insert(&unit.key));
    let compiled: Vec<_> = (batches(missing).into_par_iter().with_max_len(1))
        .map(|(setting, units)| {
            Batch { toolchain, setting, makes_code: goal.is_code() }.run(&units)
        })
        .collect::<Result<_, _>>()?;
    outcomes.extend(compiled.into_iter().flatten());

    let results = units.into_iter().map(|unit| match unit {
        Ok(unit) => match &outcomes[&unit.key] {
            Outcome::Rejected(rejection) => Ok(Err(rejection.clone())),
            accepted => finish(toolchain, &unit, accepted).map(Ok),
        },
        Err(rejection) => Ok(Err(rejection)),
    });
    let mut results: Vec<_> = results.collect::<Result<_, _>>()?;

    let rebuilt = distinct.iter().zip(&mut results).filter_map(|(source, result)| {
        let build = requested_build(source.build, result.as_ref().err()?)?;
        Some((source.with_build(build), result))
    });
    let (again, places): (Vec<_>, Vec<_>) = rebuilt.unzip();
    if !again.is_empty() {
        for (place, result) in places.into_iter().zip(compile(&again, goal, finish)?) {
            *place = result;
        }
    }
    Ok(order.into_iter().map(|index| results[index].clone()).collect())
}

/// The key covers what clang sees, so a change to our own rules or rewrites never meets a stale verdict.
fn unit(source: Source, goal: Goal) -> Result<Unit, Rejection> {
    let prepared = prepare(source, goal)?;
    let mut hasher = blake3::Hasher::new();
    let setting = format!("{:?} {}", setting(&prepared), prepared.needs_global_scope);
    for part in [&setting, &prepared.body, &prepared.exports] {
        hasher.update(&part.len().to_le_bytes()).update(part.as_bytes());
    }
    Ok(Unit { key: cache::key(hasher.finalize()), prepared })
}

fn setting(prepared: &Prepared) -> Setting {
    Setting { target: prepared.target, build: prepared.build, is_counted: prepared.is_counted }
}

/// Groups units by setting, in batches of like size that keep every core busy.
fn batches<'u>(units: impl Iterator<Item = &'u Unit>) -> Vec<(Setting, Vec<&'u Unit>)> {
    let mut batches = Vec::new();
    let mut by_setting: BTreeMap<Setting, Vec<&Unit>> = BTreeMap::new();
    for unit in units {
        let setting = setting(&unit.prepared);
        match unit.prepared.needs_global_scope {
            true => batches.push((setting, vec![unit])),
            false => by_setting.entry(setting).or_default().push(unit),
        }
    }
    for (setting, units) in by_setting {
        let total: usize = units.iter().map(|unit| unit.prepared.body.len()).sum();
        let count =
            total.div_ceil(BATCH_BYTES).max(1).next_multiple_of(rayon::current_num_threads());
        let share = total.div_ceil(count).max(SMALLEST_SPLIT_BYTES);
        let mut rest = units.into_iter().peekable();
        while rest.peek().is_some() {
            let mut size = 0;
            let batch = std::iter::from_fn(|| {
                let unit = rest.next_if(|_| size < share)?;
                size += unit.prepared.body.len();
                Some(unit)
            });
            batches.push((setting, batch.collect()));
        }
    }
    batches
}
