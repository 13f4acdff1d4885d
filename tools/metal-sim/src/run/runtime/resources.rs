//! Creates a job's buffers and textures, and binds them to the slots that the reflection names.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::reflection::{Block, DeclaredBlock, ImageAccess, Stage};
use super::storage::Storage;
use super::{draw, uniforms};
use crate::run::gpu::{BUFFER_SLOTS, Bindings, BufferId, Device, TextureId};
use crate::run::{ByteBuf, Draw, Format, Gpu, Job, Outcome, Output, Result, Texture, Work, fail};
use crate::signature::Access;

pub struct Resources<'job> {
    job: &'job Job,
    pub device: Device<'job>,
    /// What shaders can write is shared by the stages, and read back at the end.
    storage: Storage<'job>,
    atomic_counters: BTreeMap<u32, BufferId>,
    images: BTreeMap<&'job str, TextureId>,
    feedback: Vec<BufferId>,
}

impl<'job> Resources<'job> {
    pub fn new(job: &'job Job, blocks: &'job [DeclaredBlock]) -> Result<Self> {
        let mut device = Device::new(job.gpu);
        let feedback = match &job.work {
            Work::Draw(draw) => &draw.feedback[..],
            Work::Dispatch(_) => &[],
        };
        Ok(Self {
            job,
            storage: Storage::new(job, blocks, &mut device)?,
            atomic_counters: (job.atomic_counters.iter())
                .map(|(&binding, bytes)| (binding, device.add_buffer(bytes)))
                .collect(),
            images: (job.images.iter())
                .map(|(name, image)| (name.as_str(), device.add_texture(Cow::Borrowed(image))))
                .collect(),
            feedback: feedback.iter().map(|buffer| device.add_buffer(&buffer.bytes)).collect(),
            device,
        })
    }

    pub fn bind(&mut self, stage: &Stage) -> Result<Bindings> {
        let idle = Draw::default();
        let draw = match &self.job.work {
            Work::Draw(draw) => draw,
            Work::Dispatch(_) => &idle,
        };
        let mut bindings = Bindings::default();
        self.bind_blocks(stage, &mut bindings)?;
        self.bind_feedback(stage, draw, &mut bindings)?;
        self.bind_uniforms(stage, draw, &mut bindings)?;
        self.bind_textures(stage, &mut bindings)?;
        for constant in &stage.function_constants {
            let value = match constant.name.as_str() {
                "apple_gpu" => self.job.gpu == Gpu::Apple,
                "has_depth_attachment" => draw.target.depth.is_some(),
                "captures_feedback" => !draw.feedback.is_empty(),
                name => fail!(Pipeline, "there is no function constant `{name}`"),
            };
            occupy(&mut bindings.constants, constant.index, value, "function constant")?;
        }
        Ok(bindings)
    }

    fn bind_blocks(&mut self, stage: &Stage, bindings: &mut Bindings) -> Result<()> {
        for block in &stage.blocks {
            // Binding no more than the reflected size shows up a size that is too small.
            let bytes = &block_bytes(&self.job.blocks, block)?[..block.size];
            occupy(&mut bindings.buffers, block.slot, self.device.add_buffer(bytes), "buffer")?;
        }
        for block in &stage.storage_blocks {
            let buffer = self.storage.buffer(block, &self.device)?;
            // Blocks that share a binding share a slot.
            if bindings.buffers.get(&block.slot) != Some(&buffer) {
                occupy(&mut bindings.buffers, block.slot, buffer, "buffer")?;
            }
        }
        for counters in &stage.atomic_counter_buffers {
            let Some(&buffer) = self.atomic_counters.get(&counters.binding) else {
                fail!(Job, "no atomic counter buffer has the binding {}", counters.binding);
            };
            occupy(&mut bindings.buffers, counters.slot, buffer, "buffer")?;
        }
        Ok(())
    }

    fn bind_feedback(&self, stage: &Stage, draw: &Draw, bindings: &mut Bindings) -> Result<()> {
        if draw.feedback.is_empty() {
            return Ok(());
        }
        let vertices = (draw::captured_vertices(draw) * draw.instances) as usize;
        for wanted in &stage.feedback_buffers {
            match draw.feedback.get(wanted.buffer) {
                Some(given)
                    if given.offset as usize + vertices * wanted.stride <= given.bytes.len() => {}
                _ => fail!(Job, "feedback buffer {} has no room for the draw", wanted.buffer),
            }
            occupy(&mut bindings.buffers, wanted.slot, self.feedback[wanted.buffer], "buffer")?;
        }
        Ok(())
    }

    fn bind_uniforms(&mut self, stage: &Stage, draw: &Draw, bindings: &mut Bindings) -> Result<()> {
        if let Some(layout) = &stage.default_uniforms {
            let buffer = self.device.add_buffer(&uniforms::default_uniforms(layout, self.job)?);
            occupy(&mut bindings.buffers, layout.slot, buffer, "buffer")?;
        }
        if let Some(layout) = &stage.driver_uniforms {
            let sizes: [u32; BUFFER_SLOTS as usize] = std::array::from_fn(|slot| {
                let buffer = bindings.buffers.get(&(slot as u32));
                buffer.map_or(0, |&buffer| self.device.buffer(buffer).bytes().len() as u32)
            });
            let buffer = self.device.add_buffer(&uniforms::driver_uniforms(layout, draw, sizes)?);
            occupy(&mut bindings.buffers, layout.slot, buffer, "buffer")?;
        }
        Ok(())
    }

    fn bind_textures(&mut self, stage: &Stage, bindings: &mut Bindings) -> Result<()> {
        for wanted in &stage.textures {
            let Some((texture, sampler)) = lookup(&self.job.textures, &wanted.name) else {
                fail!(Job, "no texture is given for `{}`", wanted.name);
            };
            check_texture(texture, &wanted.name)?;
            let texture = self.device.add_texture(in_native_format(texture, self.job.gpu));
            occupy(
                &mut bindings.textures,
                wanted.texture_slot,
                (texture, Access::Sample),
                "texture",
            )?;
            if let Some(slot) = wanted.sampler_slot {
                occupy(&mut bindings.samplers, slot, self.device.add_sampler(*sampler), "sampler")?;
            }
        }
        for wanted in &stage.images {
            let Some(&image) = self.images.get(wanted.name.as_str()) else {
                fail!(Job, "no image is given for `{}`", wanted.name);
            };
            check_texture(self.device.texture(image), &wanted.name)?;
            let access = match wanted.access {
                ImageAccess::Read => Access::Read,
                ImageAccess::Write => Access::Write,
                ImageAccess::ReadWrite => Access::ReadWrite,
            };
            occupy(&mut bindings.textures, wanted.texture_slot, (image, access), "texture")?;
        }
        Ok(())
    }

    pub fn read_back(&self) -> Outcome {
        self.device.check_buffer_ends()?;
        let bytes = |&buffer: &BufferId| ByteBuf::from(self.device.buffer(buffer).bytes());
        Ok(Output {
            storage_blocks: self.storage.read_back(&self.device),
            atomic_counters: (self.atomic_counters.iter())
                .map(|(&binding, buffer)| (binding, bytes(buffer)))
                .collect(),
            images: (self.images.iter())
                .map(|(&name, &image)| (name.to_owned(), self.device.texture(image).clone()))
                .collect(),
            feedback: self.feedback.iter().map(bytes).collect(),
            ..Output::default()
        })
    }
}

/// Finds `a[0]` under the name `a` too, as GL does.
pub fn lookup<'a, T>(values: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    values.get(name).or_else(|| values.get(name.strip_suffix("[0]")?))
}

fn block_bytes<'a>(given: &'a BTreeMap<String, ByteBuf>, block: &Block) -> Result<&'a [u8]> {
    match given.get(&block.name) {
        Some(bytes) if bytes.len() >= block.size => Ok(bytes),
        _ => fail!(Job, "the block `{}` needs a buffer of {} bytes", block.name, block.size),
    }
}

/// Apple GPUs have no 24-bit depth, and nothing clamps a reference that is compared with floats.
fn in_native_format(texture: &Texture, gpu: Gpu) -> Cow<'_, Texture> {
    if (texture.format, gpu) != (Format::Depth24, Gpu::Apple) {
        return Cow::Borrowed(texture);
    }
    let (shape, size, levels) = (texture.shape, texture.size, texture.levels.len() as u32);
    let floats =
        Texture::from_fn(shape, Format::Depth32F, size, levels, |place| texture.get(place));
    Cow::Owned(Texture { non_resident: texture.non_resident.clone(), ..floats })
}

fn check_texture(texture: &Texture, name: &str) -> Result<()> {
    let mut levels = texture.levels.iter().zip(0..);
    if texture.levels.is_empty()
        || levels.any(|(bytes, level)| bytes.len() != texture.level_bytes(level))
    {
        fail!(Job, "the levels of `{name}` do not fit its size and format");
    }
    Ok(())
}

fn occupy<T>(slots: &mut BTreeMap<u32, T>, slot: u32, value: T, what: &str) -> Result<()> {
    match slots.entry(slot) {
        Entry::Vacant(vacant) => vacant.insert(value),
        Entry::Occupied(_) => fail!(Pipeline, "the reflection uses {what} {slot} twice"),
    };
    Ok(())
}
