//! `metal-sim check`: Metal's static rules, on the command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Args, Parser};
use metal_sim::{Platform, Source, Target, Version};
use walkdir::WalkDir;

/// Checks Metal Shading Language with clang and a stand-in standard library
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Report every file that breaks a rule of Metal
    Check(Inputs),
    /// Check, and also compile to native code, which fills the cache
    Build(Inputs),
}

#[derive(Args)]
struct Inputs {
    /// Files, or directories to search for `.metal` files
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// `2.0` to `4.0`
    #[arg(long, default_value = "2.3")]
    msl_version: Version,
    /// `macos` or `ios`
    #[arg(long, default_value = "macos")]
    platform: Platform,
}

impl Inputs {
    fn read(&self) -> anyhow::Result<Vec<(PathBuf, String)>> {
        let mut files = Vec::new();
        for entry in self.paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
            let entry = entry?;
            let wanted = entry.depth() == 0 || entry.path().extension() == Some("metal".as_ref());
            if wanted && !entry.path().is_dir() {
                let path = entry.into_path();
                let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
                files.push((path, String::from_utf8_lossy(&bytes).into_owned()));
            }
        }
        anyhow::ensure!(!files.is_empty(), "found no `.metal` files");
        Ok(files)
    }
}

fn run(command: &Command) -> anyhow::Result<ExitCode> {
    let (Command::Check(inputs) | Command::Build(inputs)) = command;
    let target = Target { version: inputs.msl_version, platform: inputs.platform };
    let files = inputs.read()?;
    let sources: Vec<_> = files.iter().map(|(_, text)| Source::new(text, target)).collect();
    let rejections: Vec<_> = match command {
        Command::Check(_) => metal_sim::check_all(&sources)?.into_iter().map(Result::err).collect(),
        Command::Build(_) => metal_sim::build_all(&sources)?.into_iter().map(Result::err).collect(),
    };
    for ((path, _), rejection) in files.iter().zip(&rejections) {
        for diagnostic in rejection.iter().flat_map(|rejection| &rejection.diagnostics) {
            eprintln!("{}:{}: error: {}", path.display(), diagnostic.line, diagnostic.message);
        }
    }
    let rejected = rejections.iter().flatten().count();
    println!("{} accepted, {rejected} rejected", files.len() - rejected);
    Ok(ExitCode::from(u8::from(rejected > 0)))
}

fn main() -> ExitCode {
    run(&Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
