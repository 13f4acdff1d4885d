//! The shared C library: its size, and its instructions as a C program uses it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bevel_bench::{EXTENSIONS, Sample, row};

use crate::instructions::callgrind;

/// The modes of `tools/capi/runtime/runtime.c`.
const PATHS: [(&str, &str); 2] = [("alone", "in one call"), ("steps", "by GL's steps")];

pub fn report(samples: &[Sample], libraries: &[PathBuf]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [jobs, stripped, runtime, profile] =
        ["jobs", "libbevel_c.so", "runtime", "profile"].map(|name| scratch.path().join(name));
    fs::write(&jobs, samples.iter().map(job).collect::<String>())?;
    let bytes: usize = samples.iter().map(|sample| sample.source.len()).sum();
    let count = |mode: &str| {
        let (total, run) = callgrind(&profile, &[], &[&runtime, Path::new(mode), &jobs])?;
        ensure!(run.status.success(), "the library did not translate the whole set");
        Ok(total)
    };
    for library in libraries {
        run(Command::new("strip").arg(library).arg("-o").arg(&stripped))?;
        let build = concat!(env!("CARGO_MANIFEST_DIR"), "/../capi/runtime/build");
        run(Command::new(build).arg(scratch.path()))?;
        println!("{}", library.display());
        row("  bytes, stripped", fs::metadata(&stripped)?.len().to_string());
        let idle = count("nothing")?;
        for (mode, how) in PATHS {
            let each = (count(mode)? - idle) as f64 / bytes as f64;
            row(&format!("  instructions per source byte, {how}"), format!("{each:.1}"));
        }
    }
    Ok(())
}

/// Each shader sets its options anew, as in [`Sample::translate`].
fn job(sample: &Sample) -> String {
    let Sample { name, stage, api, source, .. } = sample;
    let extensions = EXTENSIONS.map(|name| format!("extension\0{name}\0")).concat();
    format!("spec\0{api}\0{extensions}separable\0true\0{stage}\0{source}\0end\0{name}\0")
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
