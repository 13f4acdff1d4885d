//! What decides the inputs of a program, and the values that most programs get.

use metal_sim::run::{Compare, Filter, Sampler, Texture, Topology, Wrap};

use super::dice::Dice;
use crate::glsl::{SamplerType, Scalar};

/// One scalar of an attribute or a uniform.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub name: &'a str,
    pub scalar: Scalar,
    /// Of an array.
    pub element: usize,
    pub component: usize,
    pub components: usize,
    pub is_diagonal: Option<bool>,
    /// The number of the primitive, or for a uniform of the draw.
    pub turn: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// `a_position` gives each pixel a small triangle, so each is an experiment of its own.
    Cells { width: u32, height: u32 },
    /// The vertex shader decides where the primitives land.
    Scattered { triangles: u32, width: u32, height: u32 },
}

impl Geometry {
    pub fn is_scattered(self) -> bool {
        matches!(self, Self::Scattered { .. })
    }
}

pub trait Recipe: Sync + Send {
    fn geometry(&self) -> Geometry {
        Geometry::Cells { width: 4, height: 4 }
    }

    fn topology(&self) -> Topology {
        Topology::Triangles
    }

    /// The values at the three vertices of a triangle.
    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        match (input.name, input.scalar) {
            ("a_one", _) => [1.0; 3],
            (_, Scalar::Float) => sloped(dice.real(-1.0..1.0), 0.25, dice),
            (_, Scalar::Int) => [dice.whole(-1000..=1000); 3],
            _ => [dice.whole(0..=1000); 3],
        }
    }

    fn uniform(&self, input: Input, dice: &mut Dice) -> f64 {
        named_uniform(input.name).unwrap_or_else(|| match input.scalar {
            Scalar::Float => dice.real(0.25..1.25),
            _ => dice.whole(0..=1),
        })
    }

    /// The components that a member of a block must have, such as `Block[1]`'s `Block.a[2]`.
    fn block_member(&self, _block: &str, _member: &str) -> Option<&[f64]> {
        None
    }

    fn texture(
        &self,
        _name: &str,
        ty: SamplerType,
        _turn: usize,
        dice: &mut Dice,
    ) -> (Texture, Sampler) {
        (one_level(ty, dice), sampler(ty, Filter::Linear, dice))
    }

    /// Whether unsigned outputs hold the bits of floats.
    fn outputs_float_bits(&self) -> bool {
        false
    }
}

/// A triangle's values around `value`, which differ from it by up to `reach`.
pub fn sloped(value: f64, reach: f64, dice: &mut Dice) -> [f64; 3] {
    [value, value + dice.real(-reach..reach), value + dice.real(-reach..reach)]
}

/// dEQP names a uniform after its value, such as `ui_two` or `uf_third`.
fn named_uniform(name: &str) -> Option<f64> {
    const WHOLES: [&str; 9] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    const PARTS: [&str; 7] = ["half", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    let word = ["ui_", "uf_", "ub_"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let position =
        |words: &[&str]| words.iter().position(|&known| known == word).map(|at| at as f64);
    match word {
        "true" => Some(1.0),
        "false" => Some(0.0),
        "oneHundredOne" => Some(101.0),
        _ => position(&WHOLES).or(position(&PARTS).map(|at| 1.0 / (at + 2.0))),
    }
}

/// One level, so that a lookup is defined in any control flow.
pub fn one_level(ty: SamplerType, dice: &mut Dice) -> Texture {
    noise(ty, ty.extent([8, 8, 4]).0, 1, dice)
}

/// Every texel of every level has a value of its own.
pub fn noise(ty: SamplerType, size: [u32; 3], levels: u32, dice: &mut Dice) -> Texture {
    let mut channel = || match ty.scalar {
        Scalar::Float => dice.real(0.0..1.0),
        Scalar::Int => dice.whole(-100..=100),
        _ => dice.whole(0..=200),
    };
    Texture::from_fn(ty.shape, ty.format(), size, levels, |_| {
        [(); 4].map(|()| ty.scalar.encode(channel()))
    })
}

/// Filters only what GL defines one way to filter: floats that are not on a cube or compared.
pub fn sampler(ty: SamplerType, filter: Filter, dice: &mut Dice) -> Sampler {
    use metal_sim::run::Shape::{Cube, CubeArray};
    let is_cube = matches!(ty.shape, Cube | CubeArray);
    let filter =
        if ty.scalar == Scalar::Float && !ty.shadow && !is_cube { filter } else { Filter::Nearest };
    let wraps = [Wrap::Repeat, Wrap::MirroredRepeat, Wrap::ClampToEdge];
    Sampler {
        min: filter,
        mag: filter,
        mip: None,
        wrap: [(); 3].map(|()| if is_cube { Wrap::ClampToEdge } else { dice.pick(&wraps) }),
        compare: ty.shadow.then(|| dice.pick(&[Compare::Less, Compare::GreaterEqual])),
    }
}
