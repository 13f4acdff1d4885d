//! The shaders that the benchmarks translate, and the work that they measure.

mod growth;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use bevel::{CompileOptions, Diagnostics, Shader, Spec, Stage, TranslateOptions, Translation};
use flate2::read::MultiGzDecoder;
use serde::Deserialize;

pub use growth::Growth;

/// Those that the pages of the set asked for.
pub const EXTENSIONS: [&str; 5] = [
    "OES_standard_derivatives",
    "EXT_shader_texture_lod",
    "EXT_frag_depth",
    "WEBGL_draw_buffers",
    "WEBGL_multi_draw",
];

/// One shader, with what ANGLE needs to translate it to MSL if that is known.
#[derive(Clone, Debug, Deserialize)]
pub struct Sample {
    pub name: String,
    pub stage: Stage,
    pub api: Spec,
    pub source: String,
    #[serde(default)]
    pub angle_instructions: u64,
    #[serde(default)]
    pub angle_output_bytes: u64,
}

/// Reads gzipped JSON Lines.
pub fn read(path: &Path) -> Result<Vec<Sample>> {
    let context = || format!("cannot read {}", path.display());
    let text = BufReader::new(MultiGzDecoder::new(File::open(path).with_context(context)?));
    let samples = serde_json::Deserializer::from_reader(text).into_iter();
    samples.collect::<Result<_, _>>().with_context(context)
}

impl Sample {
    pub fn fragment(name: &str, source: String) -> Self {
        let (name, stage, api) = (name.into(), Stage::Fragment, Spec::WebGl2);
        Self { name, stage, api, source, angle_instructions: 0, angle_output_bytes: 0 }
    }

    pub fn empty() -> Self {
        Self::fragment("empty", "void main() {}".into())
    }

    pub fn compile(&self) -> Result<Shader, Diagnostics> {
        let options = CompileOptions::new().spec(self.api);
        let options = EXTENSIONS.into_iter().fold(options, CompileOptions::extension);
        bevel::compile(&self.source, self.stage, &options)
    }

    /// The measured work: from source text to MSL and reflection, with every check and guard.
    #[inline(never)]
    pub fn translate(&self) -> Result<Translation> {
        self.compile()
            .and_then(|shader| shader.into_translation(&TranslateOptions::new()))
            .with_context(|| format!("cannot translate {}", self.name))
    }
}

/// Prints one line of a table of results.
pub fn row(what: &str, measured: String) {
    println!("{what:<48}{measured}");
}
