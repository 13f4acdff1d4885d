//! Time beside glslang with SPIRV-Cross. Both sides start their processes for each shader.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bevel::Stage;
use bevel_bench::{Sample, row};

use crate::time;

const RUNS: u32 = 3;

/// The options of glslang, which the name of its output follows, and those of SPIRV-Cross.
pub const RELAXED_VULKAN: [&str; 5] =
    ["-V", "-R", "--auto-map-locations", "--auto-map-bindings", "-o"];
pub const TO_MSL: [&str; 3] = ["--msl", "--msl-version", "20300"];

pub fn report(samples: &[Sample]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let theirs = |sample: &Sample| through_spirv(sample, folder.path());
    let ours = |sample: &Sample| through_bevel(sample, folder.path());
    run(Command::new("glslangValidator").arg("--version"))?;
    let accepted: Vec<_> =
        samples.iter().filter(|sample| theirs(sample).is_ok()).cloned().collect();
    row(
        "shaders that they take once rewritten",
        format!("{} of {}", accepted.len(), samples.len()),
    );
    ensure!(!accepted.is_empty(), "nothing to compare; is spirv-cross installed?");
    let [ours, theirs] = time::measure(&accepted, RUNS, [&ours, &theirs])?;
    time::summarize("glslang with SPIRV-Cross", &theirs);
    time::summarize("Bevel", &ours);
    time::compare(&accepted, &ours, &theirs);
    Ok(())
}

fn through_bevel(sample: &Sample, folder: &Path) -> Result<()> {
    let Sample { name, stage, api, source, .. } = sample;
    let record = serde_json::json!({ "name": name, "stage": stage, "api": api, "source": source });
    let path = folder.join("record.json");
    fs::write(&path, record.to_string())?;
    run(Command::new(env::current_exe()?).args(["work", "--record"]).arg(path))
}

fn through_spirv(sample: &Sample, folder: &Path) -> Result<()> {
    let name = if sample.stage == Stage::Vertex { "shader.vert" } else { "shader.frag" };
    let (glsl, spirv) = (folder.join(name), folder.join("shader.spv"));
    fs::write(&glsl, as_es310(sample))?;
    run(Command::new("glslangValidator").args(RELAXED_VULKAN).arg(&spirv).arg(glsl))?;
    run(Command::new("spirv-cross").args(TO_MSL).arg(spirv))
}

/// SPIR-V is made only from ES 3.10 and later.
pub fn as_es310(sample: &Sample) -> String {
    const LOOKUPS: &str = "#define texture2D texture\n#define textureCube texture\n\
        #define texture2DProj textureProj\n#define texture2DLod textureLod\n\
        #define texture2DLodEXT textureLod\n#define textureCubeLodEXT textureLod\n";
    const VERTEX: &str = "#define attribute in\n#define varying out\n";
    const FRAGMENT: &str = "#define varying in\n#define gl_FragColor es_color\n\
        layout(location = 0) out highp vec4 es_color;\n";
    let is_directive = |line: &str, name| line.trim_start().starts_with(name);
    let body = sample.source.lines();
    let body =
        body.filter(|line| !is_directive(line, "#version") && !is_directive(line, "#extension"));
    let is_es300 = sample.source.contains("#version 300 es");
    // Some engines write one shader for both versions, with macros that the preamble would undo.
    let is_for_es100 =
        |line: &str| matches!(line.trim(), "#define in attribute" | "#define out varying");
    let body = body.filter(|line| !is_for_es100(line));
    let preamble = match sample.stage {
        _ if is_es300 => String::new(),
        Stage::Vertex => [LOOKUPS, VERTEX].concat(),
        _ => [LOOKUPS, FRAGMENT].concat(),
    };
    // glslang would leave the macro of `#define NAME;` undefined, and so compile another shader.
    let body = body.map(|line| match line.strip_suffix(';') {
        Some(definition) if is_directive(line, "#define") => format!("{definition} ;"),
        _ => line.to_owned(),
    });
    let body = with_free_names(&body.collect::<Vec<_>>().join("\n"), is_es300);
    format!(
        "#version 310 es\n#extension GL_EXT_shader_non_constant_global_initializers : enable\n{preamble}{body}\n"
    )
}

/// Renames what a shader may call its own, and glslang has a meaning for in ES 3.10.
fn with_free_names(source: &str, is_es300: bool) -> String {
    const ALWAYS: [&str; 2] = ["average", "sample"];
    const SINCE_ES300: [&str; 6] = ["isnan", "isinf", "round", "trunc", "inverse", "transpose"];
    let is_word_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let pieces = source.split_inclusive(|c| !is_word_part(c)).flat_map(|piece| {
        let word = piece.trim_end_matches(|c| !is_word_part(c));
        let is_taken = ALWAYS.contains(&word) || !is_es300 && SINCE_ES300.contains(&word);
        [if is_taken { "own_" } else { "" }, piece]
    });
    pieces.collect()
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(())
}
