//! MSL from glslang with SPIRV-Cross. Their answers are kept between runs, by content.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bevel::Stage;
use bevel_bench::Sample;

use super::Translated;
use crate::glslang::{RELAXED_VULKAN, TO_MSL, as_es310};

const CACHE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/spirv-cross");

/// What SPIRV-Cross does with a vertex shader's position.
#[derive(Clone, Copy)]
pub enum ClipSpace {
    /// It maps depth to Metal's range and flips `y`, as a GL shader needs and as Bevel does.
    Converted,
    AsWritten,
}

pub struct Peer {
    /// The part of the cache that belongs to these versions of the two.
    cache: PathBuf,
}

impl Peer {
    pub fn new() -> Result<Self> {
        let mut identity = blake3::Hasher::new();
        for (program, option) in [("glslangValidator", "--version"), ("spirv-cross", "--revision")]
        {
            let output = Command::new(program).arg(option).output();
            let output = output.with_context(|| format!("cannot run {program}"))?;
            identity.update(&output.stdout).update(&output.stderr);
        }
        let cache = Path::new(CACHE).join(identity.finalize().to_hex().as_str());
        fs::create_dir_all(&cache)?;
        Ok(Self { cache })
    }

    /// For each shader its MSL, or why they do not take it.
    pub(super) fn translate_all(
        &self,
        shaders: &[Translated],
        clip_space: ClipSpace,
    ) -> Result<Vec<Result<String, String>>> {
        shaders.iter().map(|shader| self.translate(&shader.sample, clip_space)).collect()
    }

    fn translate(&self, sample: &Sample, clip_space: ClipSpace) -> Result<Result<String, String>> {
        let (name, fixes): (_, &[&str]) = match (sample.stage, clip_space) {
            (Stage::Vertex, ClipSpace::Converted) => {
                ("shader.vert", &["--fixup-clipspace", "--flip-vert-y"])
            }
            (Stage::Vertex, ClipSpace::AsWritten) => ("shader.vert", &[]),
            _ => ("shader.frag", &[]),
        };
        let source = as_es310(sample);
        let question = format!("{name} {RELAXED_VULKAN:?} {TO_MSL:?} {fixes:?} {source}");
        let kept = self.cache.join(blake3::hash(question.as_bytes()).to_hex().as_str());
        if let Some(answer) = fs::read(&kept).ok().and_then(|it| serde_json::from_slice(&it).ok()) {
            return Ok(answer);
        }
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join(name), source)?;
        let to_spirv = [&RELAXED_VULKAN[..], &["shader.spv", name]].concat();
        let answer = match run("glslangValidator", &to_spirv, folder.path())? {
            Ok(_) => {
                run("spirv-cross", &[&TO_MSL, fixes, &["shader.spv"]].concat(), folder.path())?
            }
            refusal => refusal,
        };
        fs::write(kept, serde_json::to_vec(&answer)?)?;
        Ok(answer)
    }
}

/// What a program prints, or its first error.
fn run(program: &str, arguments: &[&str], folder: &Path) -> Result<Result<String, String>> {
    let output = Command::new(program).args(arguments).current_dir(folder).output()?;
    if output.status.success() {
        return Ok(Ok(String::from_utf8(output.stdout)?));
    }
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let first = log.lines().find(|line| line.starts_with("ERROR")).or(log.lines().last());
    Ok(Err(format!("{program} refuses it: {}", first.unwrap_or("without a word").trim())))
}
