//! The `bevel-deqp` command.

use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bevel_deqp::library::Engine;
use bevel_deqp::metal::Settings;
use bevel_deqp::report::{Filter, Outcome, Suite, Totals, junit, snapshot};
use bevel_deqp::suites::{self, Plan};
use clap::Parser;

/// Runs shader conformance cases through Bevel, and the MSL on the CPU.
///
/// Exit status: 0 success, 1 a case failed or a snapshot changed, 2 wrong usage or a missing tool.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A .test, self-checking .frag or .jsonl[.gz] file, a folder of them, or a VK-GL-CTS checkout
    #[arg(value_name = "PATH", required_unless_present = "all")]
    paths: Vec<PathBuf>,
    /// Run only the cases whose names match, such as 'gles3.arrays.*'; repeatable
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,
    /// Run a fixed one in N of the cases
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// What to run the cases on
    #[arg(long, value_enum, default_value_t)]
    on: Engine,
    /// Run recorded programs on Mesa and in the simulator with seeded inputs, and compare
    #[arg(long, conflicts_with = "on")]
    differential: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print sources and values for this many failures of each suite, and one line for the rest
    #[arg(long, value_name = "N", default_value_t = 3)]
    details: usize,
    /// Print each skipped case with its reason
    #[arg(long)]
    skips: bool,
    /// Run the project's cases and the suites in CORPUS, and compare with the committed snapshots
    #[arg(long, value_name = "CORPUS", help_heading = "Snapshots")]
    #[arg(conflicts_with_all = ["paths", "filter", "sample", "on", "differential", "Settings"])]
    all: Option<PathBuf>,
    /// Take every program of the differential runs, not their fixed sample
    #[arg(long, requires = "all", help_heading = "Snapshots")]
    complete: bool,
    /// Rewrite the snapshots
    #[arg(long, requires = "all", help_heading = "Snapshots")]
    update: bool,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<bool> {
    let mut suites = Vec::new();
    for plan in plans(arguments)? {
        let mut start = Instant::now();
        plan.run(&mut |suite| {
            print(&suite, arguments, std::mem::replace(&mut start, Instant::now()))?;
            suites.push(suite);
            Ok(())
        })?;
    }
    let totals: Totals = suites.iter().map(Suite::totals).sum();
    ensure!(totals.cases() > 0, "no case was found");
    if let Some(path) = &arguments.junit {
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        junit::write(&suites, BufWriter::new(file))?;
    }
    let success = if arguments.all.is_some() {
        settle_snapshots(&suites, arguments.update)?
    } else {
        totals.failed == 0
    };
    writeln!(stdout(), "{totals}")?;
    Ok(success)
}

fn plans(arguments: &Arguments) -> Result<Vec<Plan>> {
    if let Some(corpus) = &arguments.all {
        let (present, absent): (Vec<_>, Vec<_>) = suites::all(corpus, arguments.complete)?
            .into_iter()
            .partition(|plan| plan.path.exists());
        for plan in absent {
            let what =
                if plan.differential { "the comparison with Mesa of" } else { "the cases of" };
            writeln!(stdout(), "NOT RUN: {what} {}, which does not exist", plan.path.display())?;
        }
        return Ok(present);
    }
    let plan = Plan {
        filter: Filter::new(&arguments.filter)?,
        engine: arguments.on,
        settings: arguments.settings.clone(),
        differential: arguments.differential,
        sample: arguments.sample,
        ..Plan::default()
    };
    Ok(arguments.paths.iter().map(|path| Plan { path: path.clone(), ..plan.clone() }).collect())
}

fn print(suite: &Suite, arguments: &Arguments, start: Instant) -> Result<()> {
    let (mut out, mut details_left) = (stdout().lock(), arguments.details);
    for case in &suite.results {
        match &case.outcome {
            Outcome::Failed { reason, detail } if details_left > 0 => {
                writeln!(out, "FAILED {}: {reason}\n{detail}", case.name)?;
                details_left -= 1;
            }
            Outcome::Failed { reason, detail } => {
                writeln!(
                    out,
                    "FAILED {}: {reason}: {}",
                    case.name,
                    detail.lines().next().unwrap_or_default()
                )?;
            }
            Outcome::Skipped { reason } if arguments.skips => {
                writeln!(out, "SKIPPED {}: {reason}", case.name)?
            }
            Outcome::Skipped { .. } | Outcome::Passed => {}
        }
    }
    if !suite.results.is_empty() {
        writeln!(
            out,
            "{}: {} ({:.0} s)",
            suite.name,
            suite.totals(),
            start.elapsed().as_secs_f32()
        )?;
        suite.notes.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
    }
    Ok(())
}

/// Whether every snapshot now matches its suite.
fn settle_snapshots(suites: &[Suite], update: bool) -> Result<bool> {
    let folder = suites::project_folder().join("snapshots");
    let mut unchanged = true;
    for suite in suites {
        if update {
            snapshot::update(suite, &folder)?;
        }
        let changes = snapshot::changes(suite, &folder)?;
        if !changes.is_empty() {
            writeln!(
                stdout(),
                "CHANGED {}; --update accepts it\n{}",
                suite.name,
                changes.join("\n")
            )?;
            unchanged = false;
        }
    }
    Ok(unchanged)
}
