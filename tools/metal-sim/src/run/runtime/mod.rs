//! What a GL implementation on Metal does around the shaders, following `docs/runtime-contract.md`.

mod draw;
mod reflection;
mod resources;
mod storage;
mod uniforms;

use serde::Deserialize;

use self::reflection::{Reflection, Stage};
use self::resources::Resources;
use super::gpu::{self, Function};
use super::{Failure, Job, Outcome, Result, Work, fail};
use crate::Module;

/// Compiled stages, and the reflection that says how to bind them.
#[derive(Clone, Debug)]
pub struct Program {
    reflection: Reflection,
    modules: Vec<Module>,
}

impl Program {
    /// Entry points are found among `modules` by the names that the reflection gives.
    pub fn new(reflection: &serde_json::Value, modules: &[Module]) -> Result<Self> {
        let reflection = Reflection::deserialize(reflection)
            .map_err(|error| Failure::Pipeline(format!("malformed reflection: {error}")))?;
        Ok(Self { reflection, modules: modules.to_vec() })
    }

    /// Runs compiled code in this process, which a faulty shader can bring down.
    pub(super) fn execute(&self, job: &Job) -> Outcome {
        let mut resources = Resources::new(job, &self.reflection.storage_blocks)?;
        match &job.work {
            Work::Draw(draw) => draw::draw(self, draw, resources),
            Work::Dispatch(groups) => {
                let Some(stage @ Stage { local_size: Some(size), .. }) = &self.reflection.compute
                else {
                    fail!(Job, "a dispatch needs a compute stage with a local size");
                };
                let kernel = self.function(stage, &stage.entry_point, &mut resources)?;
                gpu::dispatch(&mut resources.device, &kernel, *groups, *size)?;
                resources.read_back()
            }
        }
    }

    fn function(
        &self,
        stage: &Stage,
        name: &str,
        resources: &mut Resources,
    ) -> Result<Function<'_>> {
        let found = self.modules.iter().find_map(|module| {
            Some((module, module.entries().iter().find(|entry| entry.signature.name == name)?))
        });
        let Some((module, entry)) = found else { fail!(Pipeline, "no function is named `{name}`") };
        let version = stage.compile_options.language_version.parse().map_err(Failure::Pipeline)?;
        let bindings = resources.bind(stage)?;
        Function::new(module, entry, version, bindings, &resources.device)
    }
}
