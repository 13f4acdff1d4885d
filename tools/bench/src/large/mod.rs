//! What `bevel translate` spends on the largest shaders, whether it answers or refuses.

mod shapes;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use nix::sys::resource::{UsageWho, getrusage};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use self::shapes::{File, MAIN_FILE, Shape, shader};
use crate::instructions::callgrind;

const MOST_GROWTH: f64 = 12.0;
const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_MIB: f64 = 1024.0;
/// The time is the least of this many runs.
const RUNS: usize = 3;

#[derive(clap::Args)]
pub struct Large {
    /// The command to run
    #[arg(default_value = "target/release/bevel")]
    bevel: PathBuf,
    /// Measure only this shape; repeatable
    #[arg(long)]
    shape: Vec<Shape>,
    /// Divide each shape's size by this, for a quick look or a debug build
    #[arg(long, value_name = "N", default_value = "1")]
    shrink: NonZeroUsize,
}

#[derive(Serialize, Deserialize)]
struct Cost {
    time: Duration,
    peak_mib: f64,
    /// The first line of the errors.
    refusal: Option<String>,
}

impl Large {
    pub fn report(&self) -> Result<()> {
        ensure!(self.bevel.is_file(), "there is no {}; build it first", self.bevel.display());
        let empty = self.instructions(&folder_with(&[shader("", "")])?)?;
        let shapes = if self.shape.is_empty() { Shape::value_variants() } else { &self.shape };
        println!("{:<24}{:>8}{:>8}{:>10}{:>10}", "shape", "size", "growth", "time", "peak");
        let mut misses = Vec::new();
        for &shape in shapes {
            let tenth = (shape.full_size() / self.shrink / 10).max(1);
            let (name, size) = (shape.name(), 10 * tenth);
            let (small, large) =
                (folder_with(&shape.files(tenth))?, folder_with(&shape.files(size))?);
            let [few, many] = [&small, &large].map(|folder| self.instructions(folder));
            let growth = (many? - empty) / (few? - empty);
            let Cost { time, peak_mib, refusal } = self.cost(&large).context(name.clone())?;
            let (seconds, refusal) = (time.as_secs_f64(), refusal.unwrap_or_default());
            println!(
                "{name:<24}{size:>8}{growth:>7.1}x{seconds:>8.2} s{peak_mib:>6.0} MiB  {refusal}"
            );
            if growth > MOST_GROWTH || time > MOST_TIME || peak_mib > MOST_MIB {
                misses.push(name);
            }
        }
        let targets = format!("{MOST_GROWTH}x, {MOST_TIME:?} and {MOST_MIB} MiB");
        println!("growth is in instructions, from a tenth of the size; the targets are {targets}");
        ensure!(misses.is_empty(), "past a target: {}", misses.join(", "));
        Ok(())
    }

    fn command(&self, folder: &TempDir) -> [OsString; 4] {
        let main = folder.path().join(MAIN_FILE);
        [self.bevel.clone().into(), "translate".into(), main.into(), "--message-format=gl".into()]
    }

    fn instructions(&self, folder: &TempDir) -> Result<f64> {
        let profile = folder.path().join("callgrind.out");
        let (instructions, _) = callgrind(&profile, &[], &self.command(folder))?;
        Ok(instructions as f64)
    }

    fn cost(&self, folder: &TempDir) -> Result<Cost> {
        let mut child = Command::new(env::current_exe()?);
        let output = child.args(["watch", "--"]).args(self.command(folder)).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

fn folder_with(files: &[File]) -> Result<TempDir> {
    let folder = TempDir::new()?;
    files.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    Ok(folder)
}

/// Prints the cost of a command. The system keeps one peak for all of a process's children, so
/// this needs a process of its own.
pub fn print_cost(program: &Path, arguments: &[OsString]) -> Result<()> {
    let (mut time, mut refusal) = (Duration::MAX, None);
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = Command::new(program).args(arguments).stdout(Stdio::null()).output()?;
        time = time.min(start.elapsed());
        let log = String::from_utf8_lossy(&output.stderr);
        refusal = match output.status.code() {
            Some(0) => None,
            Some(1) => log.lines().next().map(String::from),
            _ => bail!("there was neither an answer nor a refusal ({}): {log}", output.status),
        };
    }
    let peak_mib = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as f64 / 1024.0;
    println!("{}", serde_json::to_string(&Cost { time, peak_mib, refusal })?);
    Ok(())
}
