//! A linked program: its compiled stages, and the reflection that says how to bind them.

use serde::Deserialize;

use super::job::{Job, Work};
use super::outcome::{Failure, Result, fail};
use super::reflection::{Reflection, Stage};
use crate::compiler::Module;
use crate::device::{ConstantValues, Function, Gpu, Library};

#[derive(Clone, Debug)]
pub struct Program {
    pub(super) reflection: Reflection,
    modules: Vec<Module>,
}

impl Program {
    /// Entry points are found among `modules` by the names that the reflection gives.
    pub fn new(reflection: &serde_json::Value, modules: &[Module]) -> Result<Self> {
        let reflection = Reflection::deserialize(reflection)
            .map_err(|error| Failure::Pipeline(format!("malformed reflection: {error}")))?;
        Ok(Self { reflection, modules: modules.to_vec() })
    }

    /// An entry point of `stage`, specialized for `job`.
    pub(super) fn function(&self, stage: &Stage, name: &str, job: &Job) -> Result<Function<'_>> {
        let version = stage.compile_options.language_version.parse().map_err(Failure::Pipeline)?;
        let constants = constant_values(stage, job)?;
        for module in &self.modules {
            if let Some(function) = Library::new(module, version).new_function(name, &constants)? {
                return Ok(function);
            }
        }
        fail!(Pipeline, "no function is named `{name}`")
    }
}

fn constant_values(stage: &Stage, job: &Job) -> Result<ConstantValues> {
    let draw = match &job.work {
        Work::Draw(draw) => Some(draw),
        Work::Dispatch(_) => None,
    };
    let mut values = ConstantValues::new();
    for constant in &stage.function_constants {
        let value = match constant.name.as_str() {
            "apple_gpu" => job.gpu == Gpu::Apple,
            "has_depth_attachment" => draw.is_some_and(|draw| draw.target.depth.is_some()),
            "captures_feedback" => draw.is_some_and(|draw| !draw.feedback.is_empty()),
            name => fail!(Pipeline, "there is no function constant `{name}`"),
        };
        if values.insert(constant.index, value).is_some() {
            fail!(Pipeline, "the reflection uses function constant {} twice", constant.index);
        }
    }
    Ok(values)
}
