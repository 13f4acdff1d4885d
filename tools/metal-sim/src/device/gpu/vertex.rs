//! Fetches attributes and runs the vertex function.

use super::thread::Thread;
use crate::compiler::signature::{Scalar, Stage};
use crate::device::arguments::{ArgumentTable, BoundFunction};
use crate::device::fault::{Result, fail};
use crate::device::frame::{Field, Frame};
use crate::device::library::Function;
use crate::device::resources::Device;
use crate::device::state::{
    DrawCall, StepFunction, VertexAttribute, VertexBufferLayout, VertexDescriptor,
};
use crate::device::texture::Texel;

enum Input {
    Attribute(VertexAttribute, VertexBufferLayout),
    VertexId,
    InstanceId,
    BaseVertex,
    BaseInstance,
}

pub struct VertexStage<'a> {
    pub function: Function<'a>,
    inputs: Vec<(Field<'a>, Input)>,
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
        descriptor: &VertexDescriptor,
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
        let inputs = function.inputs.iter().map(|&field| Ok((field, classify(field, descriptor)?)));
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
        bound: &BoundFunction,
        table: &ArgumentTable,
        call: &DrawCall,
        id: u32,
        instance_id: u32,
    ) -> Result<Vertex> {
        let base_instance = call.instance_ids.start;
        let mut frame = bound.frame();
        for (field, input) in &self.inputs {
            let value = match input {
                Input::Attribute(attribute, layout) => {
                    let element = match layout.step {
                        StepFunction::Constant => 0,
                        StepFunction::PerVertex => id,
                        StepFunction::PerInstance(rate) => {
                            base_instance + (instance_id - base_instance) / rate
                        }
                    };
                    fetch(device, table, attribute, element as usize * layout.stride)?
                }
                Input::VertexId => [id; 4],
                Input::InstanceId => [instance_id; 4],
                Input::BaseVertex => [call.base_vertex; 4],
                Input::BaseInstance => [base_instance; 4],
            };
            frame.set(*field, value);
        }
        let mut thread = Thread::start(bound, frame);
        thread.advance(device, bound)?;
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

fn fetch(
    device: &Device,
    table: &ArgumentTable,
    attribute: &VertexAttribute,
    start: usize,
) -> Result<Texel> {
    let VertexAttribute { scalar, components, buffer_slot, offset } = *attribute;
    let Some(&buffer) = table.buffers.get(&buffer_slot) else {
        fail!(Pipeline, "nothing is bound to the vertex buffer {buffer_slot}");
    };
    let start = start + offset;
    let Some(bytes) = device.buffer(buffer).bytes().get(start..start + 4 * components) else {
        fail!(Trap, "a fetch past the end of the vertex buffer {buffer_slot}");
    };
    let mut value = [0, 0, 0, if scalar == Scalar::Float { 1f32.to_bits() } else { 1 }];
    for (component, &word) in value.iter_mut().zip(bytes.as_chunks().0) {
        *component = u32::from_le_bytes(word);
    }
    Ok(value)
}

fn classify(field: Field, descriptor: &VertexDescriptor) -> Result<Input> {
    let name = &field.variable.name;
    if let Some(location) = field.variable.slot("attribute") {
        let attribute = descriptor.attributes.get(&location);
        let layout = attribute.and_then(|attribute| descriptor.layouts.get(&attribute.buffer_slot));
        let Some((&attribute, &layout)) = attribute.zip(layout) else {
            fail!(Pipeline, "the vertex descriptor lacks attribute {location} for `{name}`");
        };
        if attribute.scalar != field.wide_scalar() {
            fail!(Pipeline, "attribute {location} has the wrong format for `{name}`");
        }
        return Ok(Input::Attribute(attribute, layout));
    }
    Ok(match field.variable.attributes.first().map(|attribute| attribute.name.as_str()) {
        Some("vertex_id") => Input::VertexId,
        Some("instance_id") => Input::InstanceId,
        Some("base_vertex") => Input::BaseVertex,
        Some("base_instance") => Input::BaseInstance,
        _ => fail!(Pipeline, "the vertex input `{name}` is not simulated"),
    })
}
