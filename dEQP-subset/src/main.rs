//! The `bevel-deqp` command.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bevel_deqp::library::{self, Engine};
use bevel_deqp::metal::Settings;
use bevel_deqp::report::{Filter, Outcome, Suite, Totals, junit};
use clap::Parser;

/// Runs shader conformance cases through Bevel, and the MSL on the CPU.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A .test file, a self-checking .frag file, a folder of them, or a VK-GL-CTS checkout
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Run only the cases whose names match, such as 'gles3.arrays.*'; repeatable
    #[arg(long, value_name = "GLOB")]
    filter: Vec<String>,
    /// What to run the cases on
    #[arg(long, value_enum, default_value_t)]
    on: Engine,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print sources and values for this many failures of each suite, and one line for the rest
    #[arg(long, value_name = "N", default_value_t = 3)]
    details: usize,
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
    let filter = Filter::new(&arguments.filter)?;
    let mut suites = Vec::new();
    for path in &arguments.paths {
        for mut collection in library::discover(path)? {
            collection.cases.retain(|case| filter.accepts(&case.name));
            let results = library::run(
                &collection.name,
                &collection.cases,
                arguments.on,
                &arguments.settings,
            )?;
            let suite = Suite::new(collection.name, collection.digest, results);
            print(&suite, arguments.details)?;
            suites.push(suite);
        }
    }
    let totals: Totals = suites.iter().map(Suite::totals).sum();
    ensure!(totals.cases() > 0, "no case was found");
    if let Some(path) = &arguments.junit {
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        junit::write(&suites, BufWriter::new(file))?;
    }
    writeln!(std::io::stdout(), "{totals}")?;
    Ok(totals.failed == 0)
}

fn print(suite: &Suite, mut details: usize) -> Result<()> {
    let mut out = std::io::stdout().lock();
    for case in &suite.results {
        let Outcome::Failed { reason, detail } = &case.outcome else { continue };
        match details.checked_sub(1) {
            Some(left) => {
                writeln!(out, "FAILED {}: {reason}\n{detail}", case.name)?;
                details = left;
            }
            None => writeln!(
                out,
                "FAILED {}: {reason}: {}",
                case.name,
                detail.lines().next().unwrap_or_default()
            )?,
        }
    }
    if !suite.results.is_empty() {
        writeln!(out, "{}: {}", suite.name, suite.totals())?;
    }
    Ok(())
}
