//! Encoders. A command runs at once, in this process, which a faulty shader can bring down.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::arguments::{ArgumentTable, BoundFunction};
use super::fault::{Result, fail};
use super::gpu::kernel;
use super::gpu::merge::Attachments;
use super::gpu::quad::{self, FragmentShader};
use super::gpu::raster::Primitive;
use super::pipeline::{ComputePipeline, RenderPipeline};
use super::resources::{Device, TextureId};
use super::state::{AttachmentFormats, DrawCall, RasterState};

/// As `MTLComputeCommandEncoder`, with what has been set on it.
pub struct ComputeEncoder<'a> {
    pub pipeline: &'a ComputePipeline<'a>,
    pub arguments: ArgumentTable,
}

impl ComputeEncoder<'_> {
    pub fn dispatch_threadgroups(
        &self,
        device: &mut Device,
        groups: [u32; 3],
        size: [u32; 3],
    ) -> Result<()> {
        let threads: u32 = size.iter().product();
        let most = self.pipeline.max_total_threads_per_threadgroup;
        if !(1..=most).contains(&threads) {
            fail!(
                Pipeline,
                "{threads} threads in a group, and `maxTotalThreadsPerThreadgroup` is {most}"
            );
        }
        let bound = BoundFunction::new(&self.pipeline.kernel, &self.arguments, device)?;
        kernel::dispatch(device, &bound, groups, size)?;
        device.check_buffer_ends()
    }
}

/// As `MTLRenderPassDescriptor`. Every attachment is loaded and stored.
pub struct RenderPass {
    pub colors: Vec<TextureId>,
    pub depth: Option<TextureId>,
}

impl RenderPass {
    pub fn formats(&self, device: &Device) -> AttachmentFormats {
        let format = |&id: &TextureId| device.texture(id).format;
        AttachmentFormats {
            colors: self.colors.iter().map(format).collect(),
            depth: self.depth.as_ref().map(format),
        }
    }

    fn load(&self, device: &Device) -> Attachments {
        let copy = |&id: &TextureId| device.texture(id).clone();
        Attachments {
            colors: self.colors.iter().map(copy).collect(),
            depth: self.depth.as_ref().map(copy),
        }
    }

    fn store(&self, device: &mut Device, Attachments { colors, depth }: Attachments) {
        for (&id, contents) in
            self.colors.iter().chain(&self.depth).zip(colors.into_iter().chain(depth))
        {
            *device.texture_mut(id) = contents;
        }
    }
}

/// As `MTLRenderCommandEncoder`, with what has been set on it.
pub struct RenderEncoder<'a> {
    pub pass: &'a RenderPass,
    pub pipeline: &'a RenderPipeline<'a>,
    /// With the vertex buffers.
    pub vertex_arguments: ArgumentTable,
    pub fragment_arguments: ArgumentTable,
    pub state: RasterState,
}

impl RenderEncoder<'_> {
    pub fn draw(&self, device: &mut Device, call: &DrawCall) -> Result<()> {
        let Self { pass, pipeline, vertex_arguments, fragment_arguments, state } = self;
        if pass.formats(device) != pipeline.formats {
            fail!(Pipeline, "the attachments lack the formats of the pipeline");
        }
        let vertex = BoundFunction::new(&pipeline.vertex.function, vertex_arguments, device)?;
        let fragment = match &pipeline.fragment {
            Some(stage) => {
                let bound = BoundFunction::new(&stage.function, fragment_arguments, device)?;
                Some(FragmentShader { stage, bound })
            }
            None => None,
        };
        let vertex_ids: Vec<_> =
            call.indices.iter().map(|index| index.wrapping_add(call.base_vertex)).collect();
        let mut attachments = pass.load(device);
        for instance_id in call.instance_ids.clone() {
            // Vertices left over after the last whole primitive are shaded too, as Metal may do.
            let mut vertices = BTreeMap::new();
            for &id in &vertex_ids {
                if let Entry::Vacant(vacant) = vertices.entry(id) {
                    vacant.insert(pipeline.vertex.shade(
                        device,
                        &vertex,
                        vertex_arguments,
                        call,
                        id,
                        instance_id,
                    )?);
                }
            }
            let Some(shader) = &fragment else { continue };
            for (ids, id) in vertex_ids.chunks_exact(call.primitive.vertices()).zip(0..) {
                let corners: Vec<_> = ids.iter().map(|id| &vertices[id]).collect();
                if let Some(primitive) = Primitive::new(id, &corners, state)? {
                    quad::shade_primitive(device, shader, &primitive, state, &mut attachments)?;
                }
            }
        }
        pass.store(device, attachments);
        device.check_buffer_ends()
    }
}
