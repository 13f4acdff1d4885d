//! Builds the job for one roll of a program's inputs.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevel::Reflection;
use bevel::reflection::FeedbackVarying;
use metal_sim::run::{
    Attribute, ColorAttachment, Compare, DepthAttachment, Draw, FeedbackBuffer, Framebuffer, Job,
    Topology, Vertices,
};

use super::dice::{Dice, Roll};
use super::recipe::{Geometry, Input, Recipe};
use crate::glsl::{SamplerType, Scalar, Type};
use crate::interface::{Block, Interface, Variable, stem};

/// Fills attachments and feedback buffers, to tell what was never written. As a float it is -7777.
pub const UNTOUCHED: u32 = 0xc5f3_0800;

/// A cell's triangle within its pixel. It holds the centre, a quarter of the way along two sides.
const CELL: [[f64; 2]; 3] = [[0.375, 0.375], [0.875, 0.375], [0.375, 0.875]];

pub struct Scene {
    pub name: String,
    pub recipe: Arc<dyn Recipe>,
    /// As Bevel reports it, which includes what Mesa optimizes away.
    pub interface: Interface,
    /// As Mesa reports it. Blocks are filled at its offsets, so that wrong ones in the MSL show.
    pub reference: Interface,
    pub feedback: Vec<FeedbackVarying>,
}

impl Scene {
    pub fn new(
        name: &str,
        recipe: Arc<dyn Recipe>,
        reflection: &Reflection,
        reference: &Interface,
    ) -> Self {
        let feedback =
            reflection.feedback.iter().flat_map(|feedback| feedback.varyings.clone()).collect();
        Self {
            name: name.to_owned(),
            recipe,
            interface: reflection.into(),
            reference: reference.clone(),
            feedback,
        }
    }

    pub fn job(&self, roll: Roll) -> Job {
        let (dice, turn) = (&mut Dice::new(&self.name, roll), roll.seed as usize);
        let mut job = Job::from(self.draw(turn, dice));
        for uniform in self.interface.uniforms.iter().filter(|uniform| uniform.block.is_none()) {
            if let Some(ty) = SamplerType::from_gl(uniform.gl_type) {
                let names = uniform.element_names().into_iter();
                job.textures.extend(names.map(|name| {
                    let texture = self.recipe.texture(&name, ty, turn, dice);
                    (name, texture)
                }));
            } else if let Some(ty) = Type::from_gl(uniform.gl_type) {
                let values = (0..uniform.size as usize)
                    .flat_map(|at| self.uniform(&uniform.name, at, ty, turn, dice));
                job.uniforms.insert(
                    uniform.name.clone(),
                    values.map(|value| ty.scalar.encode(value)).collect(),
                );
            }
        }
        for block in &self.interface.blocks {
            job.blocks.insert(block.name.clone(), self.block(block, turn, dice).into());
        }
        job
    }

    /// The type that the program writes to each colour attachment.
    pub fn color_types(&self) -> BTreeMap<usize, Type> {
        let outputs = self.interface.outputs.iter().flat_map(|output| {
            let locations = output.location..output.location + output.size;
            locations.filter_map(|location| {
                Some((location.try_into().ok()?, Type::from_gl(output.gl_type)?))
            })
        });
        let types: BTreeMap<_, _> = outputs.collect();
        if types.is_empty() { [(0, Type::vector(Scalar::Float, 4))].into() } else { types }
    }

    /// The scalar type of each word that one vertex adds to each feedback buffer.
    pub fn feedback_layouts(&self) -> Vec<Vec<Scalar>> {
        let mut layouts = Vec::new();
        for varying in &self.feedback {
            let Some(ty) = Type::from_gl(varying.gl_type) else { continue };
            layouts.resize(layouts.len().max(varying.buffer as usize + 1), Vec::new());
            layouts[varying.buffer as usize]
                .extend(vec![ty.scalar; ty.components() * varying.size as usize]);
        }
        layouts
    }

    /// With feedback, every second draw has two instances and no rasterization.
    fn draw(&self, turn: usize, dice: &mut Dice) -> Draw {
        let (triangles, width, height) = match self.recipe.geometry() {
            Geometry::Cells { width, height } => (width * height, width, height),
            Geometry::Scattered { triangles, width, height } => (triangles, width, height),
        };
        let rasterizer_discard = !self.feedback.is_empty() && turn % 2 == 1;
        let instances = if rasterizer_discard { 2 } else { 1 };
        let feedback = self.feedback_layouts().into_iter().map(|layout| {
            let words = 2 + layout.len() * (3 * triangles * instances) as usize;
            FeedbackBuffer { bytes: UNTOUCHED.to_le_bytes().repeat(words).into(), offset: 4 }
        });
        let attributes =
            self.interface.attributes.iter().filter(|input| !input.name.starts_with("gl_"));
        Draw {
            topology: self.recipe.topology(),
            attributes: attributes
                .filter_map(|input| self.attribute(input, triangles, turn, dice))
                .collect(),
            vertices: Vertices::Range { first: 0, count: 3 * triangles },
            instances,
            target: self.target(width, height),
            depth_range: [0.125, 0.875],
            feedback: feedback.collect(),
            rasterizer_discard,
            ..Draw::default()
        }
    }

    fn target(&self, width: u32, height: u32) -> Framebuffer {
        let types = self.color_types();
        let colors =
            (0..=types.keys().copied().max().unwrap_or(0)).map(|location| ColorAttachment {
                format: types.get(&location).map_or(Scalar::Float, |ty| ty.scalar).format(),
                clear: [UNTOUCHED; 4],
            });
        let is_scattered = self.recipe.geometry().is_scattered();
        let depth = is_scattered.then_some(DepthAttachment { clear: 1.0, test: Compare::Always });
        Framebuffer { width, height, colors: colors.collect(), depth, ..Framebuffer::default() }
    }

    /// Whether GL leaves it open which pixels the primitives cover.
    pub fn has_loose_coverage(&self) -> bool {
        self.recipe.topology() != Topology::Triangles && !self.feedback.is_empty()
    }

    fn attribute(
        &self,
        input: &Variable,
        triangles: u32,
        turn: usize,
        dice: &mut Dice,
    ) -> Option<(String, Attribute)> {
        let ty = Type::from_gl(input.gl_type)?;
        let mut words = Vec::new();
        for triangle in 0..triangles {
            let mut values = |input| self.recipe.attribute(input, dice);
            let components: Vec<[f64; 3]> = match self.recipe.geometry() {
                Geometry::Cells { width, height } if input.name == "a_position" => {
                    cell_position(triangle, width, height)[..ty.rows].to_vec()
                }
                Geometry::Cells { .. } => {
                    inputs(&input.name, 0, ty, triangle as usize + turn).map(&mut values).collect()
                }
                Geometry::Scattered { .. } => {
                    inputs(&input.name, 0, ty, turn).map(&mut values).collect()
                }
            };
            words.extend((0..3).flat_map(|vertex| {
                components.iter().map(move |values| ty.scalar.encode(values[vertex]))
            }));
        }
        Some((input.name.clone(), Attribute { components: ty.rows as u32, words, divisor: 0 }))
    }

    fn uniform(
        &self,
        name: &str,
        element: usize,
        ty: Type,
        turn: usize,
        dice: &mut Dice,
    ) -> Vec<f64> {
        inputs(name, element, ty, turn).map(|input| self.recipe.uniform(input, dice)).collect()
    }

    /// Padding holds a pattern that is no plausible value.
    fn block(&self, block: &Block, turn: usize, dice: &mut Dice) -> Vec<u8> {
        let Interface { blocks, uniforms, .. } = &self.reference;
        let size = blocks
            .iter()
            .filter(|other| other.name == block.name)
            .fold(block.size, |size, other| size.max(other.size));
        // Metal wants a whole struct, where GL leaves off the padding at its end.
        let mut bytes = vec![0x5a; size.next_multiple_of(16) as usize];
        let is_member = |uniform: &&Variable| {
            uniform.block.is_some_and(|at| stem(&blocks[at].name) == stem(&block.name))
        };
        for member in uniforms.iter().filter(is_member) {
            let Some(ty) = Type::from_gl(member.gl_type) else { continue };
            for (element, name) in member.element_names().iter().enumerate() {
                let required = self.recipe.block_member(&block.name, name).map(<[f64]>::to_vec);
                let values =
                    required.unwrap_or_else(|| self.uniform(&member.name, element, ty, turn, dice));
                for (component, &value) in values.iter().enumerate() {
                    let offset =
                        member.offset_of(element, component / ty.rows, component % ty.rows);
                    bytes[offset..][..4].copy_from_slice(&ty.scalar.encode(value).to_le_bytes());
                }
            }
        }
        bytes
    }
}

fn inputs(name: &str, element: usize, ty: Type, turn: usize) -> impl Iterator<Item = Input<'_>> {
    let components = ty.components();
    (0..components).map(move |component| {
        let is_diagonal = (ty.columns > 1).then_some(component / ty.rows == component % ty.rows);
        Input { name, scalar: ty.scalar, element, component, components, is_diagonal, turn }
    })
}

/// Each clip coordinate at the three vertices of a cell.
fn cell_position(cell: u32, width: u32, height: u32) -> [[f64; 3]; 4] {
    let along = |axis: usize, pixel: u32, size: u32| {
        CELL.map(|corner| 2.0 * (f64::from(pixel) + corner[axis]) / f64::from(size) - 1.0)
    };
    [along(0, cell % width, width), along(1, cell / width, height), [0.25; 3], [1.0; 3]]
}
