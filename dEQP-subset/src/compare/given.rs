//! The uniforms and textures that the user gives, and seeded inputs for the rest.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use bevel::Reflection;
use metal_sim::run::{Filter, Sampler, Shape, Texture, Topology, Wrap};

use super::partner::{CORNER, PLACE};
use super::picture;
use crate::differential::{Dice, EngineInputs, Geometry, Input, Recipe};
use crate::glsl::{SamplerType, Scalar, Type};
use crate::interface::{Interface, Variable};

const LARGEST_SIDE: u32 = 1024;

/// Whole numbers up to this are likely modes or counts, which a shader may test for equality.
const LARGEST_COUNT: f64 = 16.0;

#[derive(Debug, clap::Args)]
#[group(id = "given")]
pub struct Arguments {
    /// Every component of a uniform, such as tint=1,0.5,0,1; matrices by columns; repeatable
    #[arg(short, long, value_name = "NAME=VALUES", value_parser = uniform)]
    uniform: Vec<(String, Vec<f64>)>,
    /// A PNG file for a sampler2D, filtered and clamped; repeatable
    #[arg(short, long, value_name = "NAME=FILE", value_parser = assignment)]
    texture: Vec<(String, String)>,
    /// Of the pictures, in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "128x96", value_parser = size)]
    size: [u32; 2],
}

fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it has no `=`")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn uniform(text: &str) -> Result<(String, Vec<f64>)> {
    let (name, values) = assignment(text)?;
    let number = |word: &str| match word.trim() {
        "true" => Ok(1.0),
        "false" => Ok(0.0),
        word => word.parse().with_context(|| format!("`{word}` is not a number")),
    };
    Ok((name, values.split(',').map(number).collect::<Result<_>>()?))
}

fn size(text: &str) -> Result<[u32; 2]> {
    let (width, height) = text.split_once('x').context("it has no `x`")?;
    let size = [width.parse()?, height.parse()?];
    ensure!(
        size.iter().all(|side| (1..=LARGEST_SIDE).contains(side)),
        "a side has 1 to {LARGEST_SIDE} pixels"
    );
    Ok(size)
}

pub struct Given {
    uniforms: BTreeMap<String, Vec<f64>>,
    textures: BTreeMap<String, Texture>,
    size: [u32; 2],
}

impl Given {
    /// Checks each name against the programs, of which those that do not link have no reflection.
    pub fn read(arguments: &Arguments, programs: &[Option<Reflection>]) -> Result<Self> {
        let used: Vec<Variable> =
            programs.iter().flatten().flat_map(|it| Interface::from(it).uniforms).collect();
        let all_link = programs.iter().all(Option::is_some);
        let mut given =
            Self { uniforms: BTreeMap::new(), textures: BTreeMap::new(), size: arguments.size };
        for (name, values) in &arguments.uniform {
            let named: Vec<_> =
                used.iter().filter(|it| array_name(&it.name) == array_name(name)).collect();
            ensure!(!named.is_empty() || !all_link, "no shader uses a uniform `{name}`");
            for uniform in named {
                let ty = Type::from_gl(uniform.gl_type).with_context(|| {
                    format!("`{name}` holds no numbers; a sampler takes --texture")
                })?;
                let count = ty.components() * uniform.size as usize;
                ensure!(
                    values.len() == count,
                    "`{name}` takes {count} values, not {}",
                    values.len()
                );
                let fits = |&value: &f64| {
                    ty.scalar == Scalar::Float || ty.scalar.decode(ty.scalar.encode(value)) == value
                };
                ensure!(
                    values.iter().all(fits),
                    "`{name}` is a `{ty}`, which cannot hold those values"
                );
            }
            given.uniforms.insert(array_name(name).to_owned(), values.clone());
        }
        for (name, file) in &arguments.texture {
            let named: Vec<_> =
                used.iter().filter(|it| it.element_names().contains(name)).collect();
            ensure!(!named.is_empty() || !all_link, "no shader uses a sampler `{name}`");
            let plain = SamplerType { shape: Shape::D2, scalar: Scalar::Float, shadow: false };
            let is_plain = |it: &&Variable| SamplerType::from_gl(it.gl_type) == Some(plain);
            ensure!(named.iter().all(is_plain), "`{name}` is not a sampler2D");
            given.textures.insert(name.clone(), picture::read(Path::new(file))?);
        }
        Ok(given)
    }
}

fn array_name(name: &str) -> &str {
    name.strip_suffix("[0]").unwrap_or(name)
}

/// The inputs of one program.
pub struct Inputs {
    given: Arc<Given>,
    /// Whether the vertex shader is the written one, which takes one triangle over the picture.
    is_covering: bool,
    seeded: EngineInputs,
}

impl Inputs {
    pub fn new(given: Arc<Given>, is_covering: bool, points: bool) -> Self {
        Self { given, is_covering, seeded: EngineInputs { points } }
    }
}

impl Recipe for Inputs {
    fn geometry(&self) -> Geometry {
        let [width, height] = self.given.size;
        Geometry::Scattered { triangles: if self.is_covering { 1 } else { 6 }, width, height }
    }

    fn topology(&self) -> Topology {
        self.seeded.topology()
    }

    fn attribute(&self, input: Input, dice: &mut Dice) -> [f64; 3] {
        let place = [[0.0, 2.0, 0.0], [0.0, 0.0, 2.0]][input.component % 2];
        match input.name {
            CORNER if self.is_covering => place.map(|along| 2.0 * along - 1.0),
            PLACE if self.is_covering => place.map(|along| dice.real(along..along)),
            _ => self.seeded.attribute(input, dice),
        }
    }

    fn uniform(&self, input: Input, dice: &mut Dice) -> f64 {
        let Some(values) = self.given.uniforms.get(array_name(input.name)) else {
            return self.seeded.uniform(input, dice);
        };
        // Mesa may report fewer elements of an array than were checked, but never more.
        let value = values[input.element * input.components + input.component];
        let is_count = value.fract() == 0.0 && value.abs() <= LARGEST_COUNT;
        let is_exact = input.scalar != Scalar::Float || is_count || !value.is_finite();
        if is_exact { value } else { dice.real(value..value) }
    }

    fn texture(
        &self,
        name: &str,
        ty: SamplerType,
        turn: usize,
        dice: &mut Dice,
    ) -> (Texture, Sampler) {
        let Some(texture) = self.given.textures.get(name) else {
            return self.seeded.texture(name, ty, turn, dice);
        };
        let (min, mag, wrap) = (Filter::Linear, Filter::Linear, [Wrap::ClampToEdge; 3]);
        (texture.clone(), Sampler { min, mag, mip: None, wrap, compare: None })
    }
}
