//! Fetches attributes and runs the vertex function.

use std::collections::BTreeMap;

use super::DrawCall;
use super::device::Device;
use super::function::{Field, Frame, Function};
use crate::run::{Result, Texel, fail};
use crate::signature::{Scalar, Stage};

/// One attribute of a vertex descriptor, with its buffer.
#[derive(Clone, Copy)]
pub struct VertexArray<'a> {
    pub scalar: Scalar,
    pub words: &'a [u32],
    pub components: usize,
    /// In words.
    pub stride: usize,
    /// The instances that share an element, or 0 for an element per vertex.
    pub divisor: u32,
}

impl VertexArray<'_> {
    fn fetch(&self, element: u32) -> Result<Texel> {
        let start = element as usize * self.stride;
        let Some(words) = self.words.get(start..start + self.components.min(4)) else {
            fail!(Job, "a vertex array has no element {element}");
        };
        let mut value = [0, 0, 0, if self.scalar == Scalar::Float { 1f32.to_bits() } else { 1 }];
        value[..words.len()].copy_from_slice(words);
        Ok(value)
    }
}

enum Input<'a> {
    Attribute(VertexArray<'a>),
    VertexId,
    InstanceId,
    BaseVertex,
    BaseInstance,
}

pub struct VertexStage<'a> {
    pub function: Function<'a>,
    inputs: Vec<(Field<'a>, Input<'a>)>,
    position: Option<Field<'a>>,
    point_size: Option<Field<'a>>,
    clip_distances: Option<Field<'a>>,
}

pub struct Vertex {
    pub position: [f32; 4],
    pub point_size: Option<f32>,
    pub clip_distances: Vec<f32>,
    /// Holds the varyings.
    pub frame: Frame,
}

impl<'a> VertexStage<'a> {
    pub fn new(
        function: Function<'a>,
        arrays: &BTreeMap<u32, VertexArray<'a>>,
        rasterizes: bool,
    ) -> Result<Self> {
        function.expect_stage(Stage::Vertex)?;
        let position = match function.outputs[..] {
            // A bare `float4` is the position.
            [only] if only.variable.name.is_empty() => Some(only),
            _ => function.output("position"),
        };
        if rasterizes && position.is_none() {
            fail!(Pipeline, "rasterization needs a vertex function that returns a position");
        }
        if !rasterizes && function.entry.signature.result.is_some() {
            fail!(Pipeline, "without rasterization the vertex function must return `void`");
        }
        let inputs = function.inputs.iter().map(|&field| Ok((field, classify(field, arrays)?)));
        Ok(Self {
            inputs: inputs.collect::<Result<_>>()?,
            position,
            point_size: function.output("point_size"),
            clip_distances: function.output("clip_distance"),
            function,
        })
    }

    pub fn shade(
        &self,
        device: &mut Device,
        call: &DrawCall,
        id: u32,
        instance_id: u32,
    ) -> Result<Vertex> {
        let base_instance = call.instance_ids.start;
        let mut frame = self.function.frame();
        for (field, input) in &self.inputs {
            let value = match input {
                Input::Attribute(array) => {
                    let step = (instance_id - base_instance).checked_div(array.divisor);
                    array.fetch(step.map_or(id, |step| base_instance + step))?
                }
                Input::VertexId => [id; 4],
                Input::InstanceId => [instance_id; 4],
                Input::BaseVertex => [call.base_vertex; 4],
                Input::BaseInstance => [base_instance; 4],
            };
            frame.set(*field, value);
        }
        let mut thread = self.function.start(frame);
        device.advance(&self.function, &mut thread)?;
        if thread.fiber.request().is_some() {
            fail!(Pipeline, "the vertex function calls a function of another stage");
        }
        let frame = thread.frame;
        let float = |field, index| f32::from_bits(frame.scalar(field, index));
        let floats = |field: Field<'a>| {
            (0..field.variable.array_length.unwrap_or(1) as usize)
                .map(move |index| float(field, index))
        };
        Ok(Vertex {
            position: self.position.map_or([0; 4], |field| frame.get(field)).map(f32::from_bits),
            point_size: self.point_size.map(|field| float(field, 0)),
            clip_distances: self.clip_distances.into_iter().flat_map(floats).collect(),
            frame,
        })
    }
}

fn classify<'a>(field: Field, arrays: &BTreeMap<u32, VertexArray<'a>>) -> Result<Input<'a>> {
    let name = &field.variable.name;
    if let Some(location) = field.variable.slot("attribute") {
        return match arrays.get(&location) {
            Some(array) if array.scalar == field.wide_scalar() => Ok(Input::Attribute(*array)),
            Some(_) => fail!(Pipeline, "attribute {location} has the wrong format for `{name}`"),
            None => {
                fail!(Pipeline, "the vertex descriptor lacks attribute {location} for `{name}`")
            }
        };
    }
    Ok(match field.variable.attributes.first().map(|attribute| attribute.name.as_str()) {
        Some("vertex_id") => Input::VertexId,
        Some("instance_id") => Input::InstanceId,
        Some("base_vertex") => Input::BaseVertex,
        Some("base_instance") => Input::BaseInstance,
        _ => fail!(Pipeline, "the vertex input `{name}` is not simulated"),
    })
}
