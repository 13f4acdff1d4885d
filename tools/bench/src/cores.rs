//! What the command line gains from a second core.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bevel::{CompileOptions, Stage};
use bevel_bench::{Sample, row};
use walkdir::WalkDir;

const COPIES: usize = 40;
const RUNS: usize = 15;

pub fn report(samples: &[Sample], bevel: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [shaders, records, out] =
        ["shaders", "records", "out"].map(|name| scratch.path().join(name));
    row("shaders", write_inputs(samples, &shaders, &records)?.to_string());
    let ratio = speed_up(&out, |jobs| {
        let mut command = Command::new(bevel);
        command.args(["translate", "--quiet", "-j", jobs]).arg(&shaders).arg("-o").arg(&out);
        Ok(command)
    })?;
    row("translate: speed-up on two cores", ratio);
    let ratio = speed_up(&out, |jobs| {
        let mut command = Command::new(bevel);
        command.args(["batch", "-j", jobs]).stdin(File::open(&records)?);
        command.stdout(File::create(out.join("answers"))?);
        Ok(command)
    })?;
    row("batch: speed-up on two cores", ratio);
    Ok(())
}

/// A folder is translated under one spec, so this takes the shaders that `gles` accepts.
fn write_inputs(samples: &[Sample], shaders: &Path, records: &Path) -> Result<usize> {
    let is_valid = |sample: &&Sample| {
        bevel::compile(&sample.source, sample.stage, &CompileOptions::new()).is_ok()
    };
    let (samples, mut lines): (Vec<_>, _) =
        (samples.iter().filter(is_valid).collect(), String::new());
    for copy in 0..COPIES {
        let folder = shaders.join(copy.to_string());
        fs::create_dir_all(&folder)?;
        for (number, sample) in samples.iter().enumerate() {
            let extension = if sample.stage == Stage::Vertex { "vert" } else { "frag" };
            fs::write(folder.join(format!("{number}.{extension}")), &sample.source)?;
            lines += &format!("{}\n", serde_json::json!({ sample.stage.name(): sample.source }));
        }
    }
    fs::write(records, lines)?;
    Ok(COPIES * samples.len())
}

/// Runs one job and two in turn, which must leave the same bytes in `out`.
fn speed_up(out: &Path, command: impl Fn(&str) -> Result<Command>) -> Result<String> {
    let (mut ratios, mut first) = (Vec::new(), None);
    for _ in 0..RUNS {
        let mut times = [Duration::ZERO; 2];
        for (jobs, time) in ["1", "2"].into_iter().zip(&mut times) {
            fs::create_dir(out)?;
            let (mut command, start) = (command(jobs)?, Instant::now());
            let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
            *time = start.elapsed();
            ensure!(status.success(), "{command:?} failed");
            let written = contents(out)?;
            ensure!(*first.get_or_insert_with(|| written.clone()) == written, "the outputs differ");
            fs::remove_dir_all(out)?;
        }
        ratios.push(times[0].div_duration_f64(times[1]));
    }
    ratios.sort_by(f64::total_cmp);
    let [least, median, most] = [0, RUNS / 2, RUNS - 1].map(|at| ratios[at]);
    Ok(format!("median {median:.2}x, from {least:.2}x to {most:.2}x"))
}

fn contents(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|file| Ok(fs::read(file.path())?))
        .collect()
}
