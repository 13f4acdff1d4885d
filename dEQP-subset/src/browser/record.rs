//! Programs that a browser was given, with what it made of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use bevel::{
    CompileOptions, Diagnostics, FeedbackMode, Limits, LinkOptions, Program, Shader, Spec, Stage,
};
use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::metal::{Fault, isolate};
use crate::report::listing;

/// A program, or a shader that was never linked.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Record {
    pub name: String,
    pub api: Spec,
    #[serde(default)]
    pub extensions: Vec<String>,
    pub vertex: Option<String>,
    pub fragment: Option<String>,
    #[serde(default)]
    pub attrib_locations: BTreeMap<String, u32>,
    pub feedback: Option<Feedback>,
    pub vertex_ok: Option<bool>,
    pub fragment_ok: Option<bool>,
    pub link_ok: Option<bool>,
    pub vertex_log: Option<String>,
    pub fragment_log: Option<String>,
    pub link_log: Option<String>,
    pub reflection: Option<Reported>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Feedback {
    pub varyings: Vec<String>,
    pub mode: FeedbackMode,
}

/// The browser's lists of `attributes`, `uniforms` and `blocks`.
pub type Reported = BTreeMap<String, Vec<Map<String, Value>>>;

/// Reads JSON Lines, which are compressed if the name ends in `.gz`.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_compressed = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> =
        if is_compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let records = BufReader::new(bytes).lines().zip(1..).map(|(line, number)| {
        let record = || Ok::<_, anyhow::Error>(serde_json::from_str(&line?)?);
        record().with_context(|| format!("{}:{number}", path.display()))
    });
    records.collect()
}

/// The browser's limits, from the `limits.json` beside a file of records.
pub fn limits(records: &Path) -> Result<Limits> {
    let path = records.with_file_name("limits.json");
    let limits = || Ok::<_, anyhow::Error>(serde_json::from_slice(&fs::read(&path)?)?);
    limits().with_context(|| format!("cannot read {}", path.display()))
}

impl Record {
    /// A program that is taken to link.
    pub fn linking(name: String, api: Spec, vertex: &str, fragment: &str) -> Self {
        let [vertex, fragment] = [vertex, fragment].map(|text| Some(text.to_owned()));
        Self { name, api, vertex, fragment, link_ok: Some(true), ..Self::default() }
    }

    pub fn sources(&self) -> impl Iterator<Item = (Stage, &str)> {
        let all = [(Stage::Vertex, &self.vertex), (Stage::Fragment, &self.fragment)];
        all.into_iter().filter_map(|(stage, source)| Some((stage, source.as_deref()?)))
    }

    pub fn compile_options(&self, limits: &Limits) -> CompileOptions {
        let options = CompileOptions::new().spec(self.api).limits(limits.clone());
        self.extensions.iter().fold(options, |options, name| options.extension(name))
    }

    /// Compiles each of [`Self::sources`].
    pub fn compile(&self, limits: &Limits) -> Vec<(Stage, Result<Shader, Diagnostics>)> {
        let options = self.compile_options(limits);
        self.sources()
            .map(|(stage, source)| (stage, bevel::compile(source, stage, &options)))
            .collect()
    }

    pub fn link_options(&self) -> LinkOptions {
        let mut options = LinkOptions::new();
        for (name, &location) in &self.attrib_locations {
            options = options.attribute_location(name, location);
        }
        match &self.feedback {
            Some(feedback) => options.feedback(&feedback.varyings, feedback.mode),
            None => options,
        }
    }

    /// Compiles and links a record that the browser linked.
    pub fn link(&self, limits: &Limits) -> Result<Program, Fault> {
        isolate(|| {
            let shaders = self.compile(limits).into_iter().map(|(_, shader)| shader);
            let shaders: Result<Vec<_>, _> = shaders.collect();
            let shaders = shaders.map_err(|log| Fault::new("a valid shader is rejected", log))?;
            bevel::link(&shaders.iter().collect::<Vec<_>>(), &self.link_options())
                .map_err(|log| Fault::new("a valid program does not link", log))
        })
    }

    pub fn listings(&self) -> String {
        self.sources().map(|(stage, source)| listing(stage.name(), source)).collect()
    }
}
