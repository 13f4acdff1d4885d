//! Coordinates, levels and gradients for dEQP's texture-function programs.

use std::sync::LazyLock;

use metal_sim::run::{Filter, Sampler, Shape, Texture};
use regex::Regex;

use crate::browser::Record;
use crate::differential::dice::Dice;
use crate::differential::recipe::{Geometry, Input, Recipe, noise, sampler, sloped};
use crate::glsl::SamplerType;

const SIZE: [u32; 3] = [16, 8, 4];

/// A program that looks up `u_sampler` at `a_in0`, with a level, a bias or gradients after it.
pub struct Lookup {
    function: String,
    shape: Shape,
    /// The texel offset that the source spells out.
    offset: Vec<f64>,
}

impl Lookup {
    pub fn new(function: &str, variant: &str, record: &Record) -> Self {
        static OFFSET: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"ivec[23]\(([-0-9, ]+)\)\)").unwrap());
        let list = record
            .sources()
            .find_map(|(_, source)| Some(OFFSET.captures(source)?.get(1)?.as_str()));
        let offset = list
            .unwrap_or_default()
            .split(',')
            .filter_map(|number| number.trim().parse().ok())
            .collect();
        let shapes = [("cube", Shape::Cube), ("2darray", Shape::D2Array), ("3d", Shape::D3)];
        let shape = shapes
            .iter()
            .find(|(word, _)| variant.contains(word))
            .map_or(Shape::D2, |found| found.1);
        Self { function: function.to_owned(), shape, offset }
    }

    /// The size along an axis at a level.
    fn size(&self, axis: usize, level: usize) -> u32 {
        match (self.shape, axis) {
            (Shape::Cube, _) => SIZE[0] >> level,
            (Shape::D2Array, 2) => SIZE[2],
            _ => SIZE[axis] >> level,
        }
    }

    fn coordinate(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        let axis = input.component;
        if self.function.starts_with("texelfetch") {
            let inside = dice.whole(0..=i64::from(self.size(axis, level(input)) - 1));
            return [inside - self.offset.get(axis).unwrap_or(&0.0); 3];
        }
        match (self.shape, axis) {
            _ if self.function.contains("proj") && axis + 1 == input.components => {
                [dice.sign() * dice.real(0.5..2.0); 3]
            }
            (Shape::D2Array, 2) => [dice.real(-1.0..5.0); 3],
            (Shape::Cube, 0..3) => sloped(dice.real(-1.0..1.0), reach(input) / 2.0, dice),
            _ => sloped(dice.real(-0.25..1.25), reach(input) / 2.0, dice),
        }
    }
}

fn level(input: Input) -> usize {
    input.turn % 3
}

/// The change from one pixel to the next, which runs from magnifying to the last level.
fn reach(input: Input) -> f64 {
    (1.0 - (input.turn % 7) as f64).exp2()
}

impl Recipe for Lookup {
    fn geometry(&self) -> Geometry {
        Geometry::Cells { width: 8, height: 4 }
    }

    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        let function = self.function.as_str();
        let value = match input.name {
            "a_in0" => return self.coordinate(input, dice),
            _ if function.starts_with("texelfetch") => level(input) as f64,
            _ if function.contains("grad") => dice.real(-reach(input)..reach(input)),
            _ if function.contains("lod") => dice.real(-1.0..5.0),
            // Mesa's logarithm is exact only where a level changes, and a whole bias keeps it so.
            _ => dice.whole(-2..=2),
        };
        [value; 3]
    }

    fn uniform(&self, input: Input, dice: &mut Dice) -> f64 {
        match input.name {
            "u_lod" => level(input) as f64,
            "u_texSize" => self.size(input.component, level(input)).into(),
            _ => dice.real(0.5..1.5),
        }
    }

    fn texture(
        &self,
        _name: &str,
        ty: SamplerType,
        turn: usize,
        dice: &mut Dice,
    ) -> (Texture, Sampler) {
        let (size, levels) = ty.extent(SIZE);
        let filter = [Filter::Nearest, Filter::Linear][turn % 2];
        (
            noise(ty, size, levels, dice),
            Sampler { mip: Some(Filter::Nearest), ..sampler(ty, filter, dice) },
        )
    }
}
