//! What a `bevel::Cache` saves. The shaders are compiled and linked before the count starts.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bevel::{Cache, LinkOptions, Program, Shader, Stage, TranslateOptions};
use bevel_bench::{Sample, read, row};
use clap::ValueEnum;

use crate::instructions::callgrind;

const CACHE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    Uncached,
    Cold,
    Warm,
}

#[derive(clap::Args)]
pub struct Work {
    set: PathBuf,
    mode: Mode,
    /// Link each vertex shader with each fragment shader that suits it
    #[arg(long)]
    pairs: bool,
}

impl Work {
    pub fn run(self) -> Result<()> {
        let (programs, cache) = (programs(&read(&self.set)?, self.pairs)?, Cache::new(CACHE_BYTES));
        if self.mode == Mode::Warm {
            translate_each(&programs, Some(&cache))?;
        }
        counted(&programs, (self.mode != Mode::Uncached).then_some(&cache))
    }
}

pub fn report(set: &Path) -> Result<()> {
    let [uncached, cold, warm] = ["uncached", "cold", "warm"].map(|mode| count(set, &[mode]));
    let uncached = uncached?;
    row("instructions to translate each shader alone", uncached.to_string());
    row("with a cache that has none of them", format!("{:.2}x", cold? / uncached));
    row("with a cache that has all of them", format!("{:.2}x", warm? / uncached));

    let (programs, cache) = (programs(&read(set)?, true)?, Cache::new(CACHE_BYTES));
    ensure!(!programs.is_empty(), "no two shaders of the set link");
    translate_each(&programs, Some(&cache))?;
    let [uncached, cold] = ["uncached", "cold"].map(|mode| count(set, &[mode, "--pairs"]));
    row("pairs that link", programs.len().to_string());
    row("their functions that are reused", format!("{} of {}", cache.reused(), 2 * programs.len()));
    row("their instructions, from an empty cache", format!("{:.2}x", cold? / uncached?));
    Ok(())
}

fn programs(samples: &[Sample], in_pairs: bool) -> Result<Vec<Program>> {
    let shaders = samples.iter().map(Sample::compile).collect::<Result<Vec<Shader>, _>>()?;
    if !in_pairs {
        let alone = |shader| bevel::link(&[shader], &LinkOptions::new().separable(true));
        return Ok(shaders.iter().map(alone).collect::<Result<_, _>>()?);
    }
    let of = |stage| shaders.iter().filter(move |shader| shader.stage() == stage);
    let pairs = of(Stage::Vertex).flat_map(|one| of(Stage::Fragment).map(move |two| [one, two]));
    Ok(pairs.filter_map(|pair| bevel::link(&pair, &LinkOptions::new()).ok()).collect())
}

fn translate_each(programs: &[Program], cache: Option<&Cache>) -> Result<()> {
    let options = TranslateOptions::new();
    for program in programs {
        black_box(match cache {
            Some(cache) => cache.translate(program, &options)?,
            None => program.translate(&options)?,
        });
    }
    Ok(())
}

/// Callgrind counts while this runs.
#[inline(never)]
fn counted(programs: &[Program], cache: Option<&Cache>) -> Result<()> {
    black_box(translate_each(programs, cache))
}

fn count(set: &Path, work: &[&str]) -> Result<f64> {
    let (this, output) = (std::env::current_exe()?, tempfile::NamedTempFile::new()?);
    let mut command = vec![this.as_os_str(), "reuse-work".as_ref(), set.as_ref()];
    command.extend(work.iter().map(OsStr::new));
    let (total, run) = callgrind(output.path(), &["--toggle-collect=*reuse::counted*"], &command)?;
    ensure!(run.status.success(), "the run failed: {}", String::from_utf8_lossy(&run.stderr));
    Ok(total as f64)
}
