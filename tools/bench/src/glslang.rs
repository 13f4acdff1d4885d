//! Time beside glslang with SPIRV-Cross. Both sides start their processes for each shader.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bevel::Stage;
use bevel_bench::{Sample, row};

use crate::time;

const RUNS: u32 = 3;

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
    let relaxed_vulkan = ["-V", "-R", "--auto-map-locations", "--auto-map-bindings", "-o"];
    run(Command::new("glslangValidator").args(relaxed_vulkan).arg(&spirv).arg(glsl))?;
    run(Command::new("spirv-cross").args(["--msl", "--msl-version", "20300"]).arg(spirv))
}

/// SPIR-V is made only from ES 3.10 and later.
fn as_es310(sample: &Sample) -> String {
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
    let preamble = match sample.stage {
        _ if sample.source.contains("#version 300 es") => String::new(),
        Stage::Vertex => [LOOKUPS, VERTEX].concat(),
        _ => [LOOKUPS, FRAGMENT].concat(),
    };
    let body = body.collect::<Vec<_>>().join("\n");
    format!(
        "#version 310 es\n#extension GL_EXT_shader_non_constant_global_initializers : enable\n{preamble}{body}\n"
    )
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(())
}
