//! Runs one job with a program.

use anyhow::Result;
use glow::HasContext;
use metal_sim::run::{Job, Output, Work};

use super::context::Scratch;
use super::program::Program;
use super::{draw, resources};

impl Program {
    pub fn run(&self, job: &Job) -> Result<Output> {
        let mut scratch = Scratch::new(&self.gl);
        let bound = resources::bind(self, job, &mut scratch)?;
        self.gl.check("binding the job's resources")?;
        let mut output = match job.work {
            Work::Draw(ref draw) => draw::run(self, draw, &mut scratch)?,
            Work::Dispatch([x, y, z]) => {
                // SAFETY: see the module's documentation.
                unsafe { self.gl.dispatch_compute(x, y, z) };
                Output::default()
            }
        };
        bound.read_back(job, &mut output, &mut scratch)?;
        self.gl.check("running the job")?;
        Ok(output)
    }
}
