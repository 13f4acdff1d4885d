//! What Mesa gives under changes so small that GL does not tell them apart.

use anyhow::Result;
use metal_sim::run::{Job, float_words};

use super::compare::{Sample, samples};
use super::dice::Roll;
use super::recipe::Geometry;
use super::reference::{Reference, SHIFT_UNIFORM};
use super::scene::Scene;
use crate::mesa::IsolatedProgram as Program;

/// How many pairs of draws nudge the inputs.
const NUDGES: i8 = 8;

/// Both rasterizers snap vertices to this many steps in a pixel, but clip at different places.
const SUBPIXELS: f32 = 256.0;

/// Each measure builds its programs when it is taken. A worker keeps them for the next draw.
pub struct Spread<'a> {
    pub reference: Reference<'a>,
    pub program: &'a Program<'a>,
    pub scene: &'a Scene,
}

type Variants = Result<Vec<Vec<Sample>>>;

impl Spread<'_> {
    pub fn of_inputs(&self, roll: Roll) -> Variants {
        let jobs = (-NUDGES..=NUDGES).map(|nudge| self.scene.job(Roll { nudge, ..roll }));
        jobs.map(|job| self.render(self.program, &job)).collect()
    }

    pub fn of_built_ins(&self, roll: Roll) -> Variants {
        let job = self.scene.job(roll);
        self.reference.leaning()?.iter().map(|program| self.render(program, &job)).collect()
    }

    /// Cells lie on the grid and are never clipped, so their positions have no leeway.
    pub fn of_positions(&self, roll: Roll) -> Variants {
        let Geometry::Scattered { width, height, .. } = self.scene.recipe.geometry() else {
            return Ok(Vec::new());
        };
        let Some(program) = self.reference.shifting()? else { return Ok(Vec::new()) };
        let [x, y] = [width, height].map(|pixels| 2.0 / pixels as f32 / SUBPIXELS);
        let mut job = self.scene.job(roll);
        let shifted = |shift: [f32; 2]| {
            job.uniforms.insert(SHIFT_UNIFORM.to_owned(), float_words(&shift));
            self.render(&program, &job)
        };
        [[x, y], [x, -y], [-x, y], [-x, -y]].map(shifted).into_iter().collect()
    }

    fn render(&self, program: &Program, job: &Job) -> Result<Vec<Sample>> {
        Ok(samples(self.scene, &program.run(job)?))
    }
}
