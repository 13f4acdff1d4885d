//! Instruction counts, by running this program again under callgrind.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bevel_bench::{Growth, Sample, read, row};
use clap::ValueEnum;

/// Translates a set, a generated shader, a file, or else an empty shader.
#[derive(clap::Args)]
pub struct Work {
    #[arg(long)]
    set: Option<PathBuf>,
    #[arg(long)]
    growth: Option<Growth>,
    #[arg(long, default_value_t)]
    count: usize,
    /// A file that holds one record of a set
    #[arg(long)]
    record: Option<PathBuf>,
    /// How many times to translate each shader
    #[arg(long, default_value_t = 1)]
    times: usize,
}

impl Work {
    pub fn run(self) -> Result<()> {
        let samples = match (self.set, self.growth, self.record) {
            (Some(set), ..) => read(&set)?,
            (_, Some(growth), _) => vec![growth.sample(self.count)],
            (.., Some(record)) => vec![serde_json::from_slice(&fs::read(record)?)?],
            _ => vec![Sample::empty()],
        };
        (0..self.times).try_for_each(|_| translate_all(&samples))
    }
}

#[inline(never)]
fn translate_all(samples: &[Sample]) -> Result<()> {
    samples.iter().try_for_each(|sample| black_box(sample.translate()).map(drop))
}

pub fn report(set: &Path) -> Result<()> {
    let samples = read(set)?;
    let bytes: usize = samples.iter().map(|sample| sample.source.len()).sum();
    let theirs: u64 = samples.iter().map(|sample| sample.angle_instructions).sum();
    let ours = count(&["--set".as_ref(), set.as_ref()])?;
    row("instructions per source byte", format!("{:.1}", ours as f64 / bytes as f64));
    if theirs > 0 {
        row("ANGLE's MSL path needs", format!("{:.1}x as many", theirs as f64 / ours as f64));
    }
    row("instructions for an empty shader", count(&[])?.to_string());
    for growth in Growth::value_variants() {
        let name = growth.name();
        let [few, many] = Growth::COUNTS.map(|items| {
            count(&["--growth", &name, "--count", &items.to_string()].map(OsStr::new))
        });
        let ratio = many? as f64 / few? as f64;
        row(&format!("instructions for ten times the {name}"), format!("{ratio:.1}x"));
    }
    Ok(())
}

pub fn profile(set: &Path, output: &Path) -> Result<()> {
    let only = "--toggle-collect=*instructions::translate_all*";
    let total = count_work(output, &[only], &["--set".as_ref(), set.as_ref()])?;
    let bytes: usize = read(set)?.iter().map(|sample| sample.source.len()).sum();
    row("instructions per source byte", format!("{:.1}", total as f64 / bytes as f64));
    println!("see it with: callgrind_annotate --inclusive=yes {}", output.display());
    Ok(())
}

/// What a process spends on translating, beyond one that only loads the same shaders. That takes
/// in every first use, every thread, and freeing the results.
fn count(work: &[&OsStr]) -> Result<u64> {
    let output = tempfile::NamedTempFile::new()?;
    let [without, with] = ["--times=0", "--times=1"]
        .map(|times| count_work(output.path(), &[], &[work, &[times.as_ref()]].concat()));
    Ok(with? - without?)
}

fn count_work(output: &Path, options: &[&str], work: &[&OsStr]) -> Result<u64> {
    let this = env::current_exe()?;
    let command = [&[this.as_os_str(), "work".as_ref()], work].concat();
    let (total, run) = callgrind(output, options, &command)?;
    ensure!(run.status.success(), "the run failed: {}", String::from_utf8_lossy(&run.stderr));
    Ok(total)
}

/// The instructions of a command, and how it ended.
pub fn callgrind(
    output: &Path,
    options: &[&str],
    command: &[impl AsRef<OsStr>],
) -> Result<(u64, Output)> {
    let run = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind"])
        .arg(format!("--callgrind-out-file={}", output.display()))
        .args(options)
        .args(command)
        .stdout(Stdio::null())
        .output()
        .context("cannot run valgrind")?;
    let profile = fs::read_to_string(output).context("callgrind wrote no profile")?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals:"));
    Ok((total.context("the profile has no total")?.trim().parse()?, run))
}
