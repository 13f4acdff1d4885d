//! What Mesa gives under changes so small that GL does not tell them apart.

use anyhow::Result;
use metal_sim::run::float_words;

use super::compare::{Sample, samples};
use super::dice::Roll;
use super::recipe::Geometry;
use super::reference;
use super::scene::{SCATTERED_SIZE, Scene};
use crate::browser::Record;
use crate::mesa::Program;

/// How many pairs of draws nudge the inputs.
const NUDGES: i8 = 8;

/// Both rasterizers snap vertices to this many steps in a pixel, but clip at different places.
const SUBPIXELS: f32 = 256.0;

pub struct Spread<'a> {
    record: &'a Record,
    scene: &'a Scene,
    shifting: Option<Program>,
    leaning: Option<Vec<Program>>,
}

type Variants = Result<Vec<Vec<Sample>>>;

impl<'a> Spread<'a> {
    pub fn new(record: &'a Record, scene: &'a Scene) -> Self {
        Self { record, scene, shifting: None, leaning: None }
    }

    pub fn of_inputs(&mut self, roll: Roll) -> Variants {
        let (scene, program) = (self.scene, self.shifting()?);
        (-NUDGES..=NUDGES).map(|nudge| render(scene, program, Roll { nudge, ..roll })).collect()
    }

    pub fn of_built_ins(&mut self, roll: Roll) -> Variants {
        if self.leaning.is_none() {
            self.leaning = Some(reference::leaning(self.record)?);
        }
        self.leaning.iter().flatten().map(|program| render(self.scene, program, roll)).collect()
    }

    /// Cells lie on the grid and are never clipped, so their positions have no leeway.
    pub fn of_positions(&mut self, roll: Roll) -> Variants {
        if self.scene.recipe.geometry() != Geometry::Scattered {
            return Ok(Vec::new());
        }
        let (scene, program) = (self.scene, self.shifting()?);
        let step = 2.0 / SCATTERED_SIZE as f32 / SUBPIXELS;
        let mut job = scene.job(roll);
        let shifted = |shift: [f32; 2]| {
            job.uniforms.insert(reference::SHIFT_UNIFORM.to_owned(), float_words(&shift));
            Ok(samples(scene, &program.run(&job)?))
        };
        [[step, step], [step, -step], [-step, step], [-step, -step]]
            .map(shifted)
            .into_iter()
            .collect()
    }

    fn shifting(&mut self) -> Result<&Program> {
        let program = self.shifting.take().map_or_else(|| reference::shifting(self.record), Ok)?;
        Ok(self.shifting.insert(program))
    }
}

pub fn render(scene: &Scene, program: &Program, roll: Roll) -> Result<Vec<Sample>> {
    Ok(samples(scene, &program.run(&scene.job(roll))?))
}
