//! Inputs for a program that nothing is known about, on scales that shaders commonly expect.

use std::ops::Range;

use metal_sim::run::{Filter, Sampler, Texture, Topology};

use crate::differential::dice::{Dice, Roll};
use crate::differential::recipe::{Geometry, Input, Recipe, one_level, sampler};
use crate::glsl::{SamplerType, Scalar};

/// Their counts have no common factor, so successive draws try every pairing.
const ATTRIBUTE_SCALES: [Range<f64>; 3] = [-1.0..1.0, 0.0..1.0, 0.0..4.0];
const UNIFORM_SCALES: [Range<f64>; 4] = [0.0..1.0, 0.5..1.5, 0.0..0.25, 1.0..8.0];

/// Once those have had their turns, attributes grow by each of these and matrices shrink to match,
/// for programs that unpack whole numbers from their attributes.
const REACHES: [f64; 5] = [1.0, 4.0, 16.0, 64.0, 256.0];
const TURNS_PER_REACH: usize = 24;

pub struct Engine {
    pub points: bool,
}

impl Recipe for Engine {
    fn geometry(&self) -> Geometry {
        Geometry::Scattered { triangles: 6, width: 12, height: 12 }
    }

    fn topology(&self) -> Topology {
        if self.points { Topology::Points } else { Topology::Triangles }
    }

    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        match (input.scalar, input.is_diagonal) {
            (_, Some(is_diagonal)) => [near_identity(is_diagonal, dice); 3],
            (Scalar::Float, _) => {
                [(); 3].map(|()| reach(input) * dice.real(ATTRIBUTE_SCALES[input.turn % 3].clone()))
            }
            _ => [(); 3].map(|()| dice.whole(0..=3 * reach(input) as i64)),
        }
    }

    fn uniform(&self, input: Input, dice: &mut Dice) -> f64 {
        match (input.scalar, input.is_diagonal) {
            (_, Some(is_diagonal)) if input.component < 12 => {
                near_identity(is_diagonal, dice) / reach(input)
            }
            (_, Some(is_diagonal)) => near_identity(is_diagonal, dice),
            (Scalar::Float, _) => dice.real(UNIFORM_SCALES[input.turn % 4].clone()),
            (Scalar::Bool, _) => dice.whole(0..=1),
            // Sizes and strides, which programs divide by.
            _ => dice.whole(1..=4),
        }
    }

    /// Mesa compiles a program anew for each sampler state, so all its draws share one.
    fn texture(
        &self,
        name: &str,
        ty: SamplerType,
        _: usize,
        dice: &mut Dice,
    ) -> (Texture, Sampler) {
        let state = &mut Dice::new(name, Roll { seed: 0, nudge: 0 });
        (one_level(ty, dice), sampler(ty, Filter::Linear, state))
    }
}

fn reach(input: Input) -> f64 {
    REACHES[input.turn / TURNS_PER_REACH % REACHES.len()]
}

fn near_identity(is_diagonal: bool, dice: &mut Dice) -> f64 {
    f64::from(is_diagonal) + dice.real(-0.125..0.125)
}
