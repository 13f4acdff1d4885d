//! The GPU's memory, and the requests that every stage answers alike.

use std::borrow::Cow;

use super::buffer::Buffer;
use super::fiber::Request;
use super::function::{Function, Thread};
use super::texture_unit;
use crate::abi::CONSTEXPR_SAMPLER;
use crate::run::{Gpu, Result, Sampler, Texture, fail};
use crate::signature::Stage;

/// Handles are offset, so that a stray or mistaken one names nothing.
const FIRST_TEXTURE_HANDLE: u64 = 0x7E87_0000_0000;
const FIRST_SAMPLER_HANDLE: u64 = 0x5A39_0000_0000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BufferId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextureId(usize);

#[derive(Clone, Copy)]
pub struct SamplerId(usize);

impl TextureId {
    pub fn handle(self) -> u64 {
        FIRST_TEXTURE_HANDLE + self.0 as u64
    }
}

impl SamplerId {
    pub fn handle(self) -> u64 {
        FIRST_SAMPLER_HANDLE + self.0 as u64
    }
}

pub struct Device<'job> {
    pub gpu: Gpu,
    buffers: Vec<Buffer>,
    textures: Vec<Cow<'job, Texture>>,
    samplers: Vec<Sampler>,
}

impl<'job> Device<'job> {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, buffers: Vec::new(), textures: Vec::new(), samplers: Vec::new() }
    }

    pub fn add_buffer(&mut self, contents: &[u8]) -> BufferId {
        self.buffers.push(Buffer::new(contents));
        BufferId(self.buffers.len() - 1)
    }

    pub fn add_texture(&mut self, texture: Cow<'job, Texture>) -> TextureId {
        self.textures.push(texture);
        TextureId(self.textures.len() - 1)
    }

    pub fn add_sampler(&mut self, sampler: Sampler) -> SamplerId {
        self.samplers.push(sampler);
        SamplerId(self.samplers.len() - 1)
    }

    pub fn buffer(&self, id: BufferId) -> &Buffer {
        &self.buffers[id.0]
    }

    pub fn texture(&self, id: TextureId) -> &Texture {
        &self.textures[id.0]
    }

    pub fn texture_mut(&mut self, id: TextureId) -> &mut Texture {
        self.textures[id.0].to_mut()
    }

    pub fn find_texture(&self, handle: u64) -> Result<TextureId> {
        match handle.wrapping_sub(FIRST_TEXTURE_HANDLE) as usize {
            index if index < self.textures.len() => Ok(TextureId(index)),
            _ => fail!(Trap, "a texture that was never bound"),
        }
    }

    pub fn find_sampler(&self, handle: u64) -> Result<Sampler> {
        match self.samplers.get(handle.wrapping_sub(FIRST_SAMPLER_HANDLE) as usize) {
            Some(&sampler) => Ok(sampler),
            None if handle == CONSTEXPR_SAMPLER => {
                fail!(Pipeline, "a `constexpr sampler` is not simulated")
            }
            None => fail!(Trap, "a sampler that was never bound"),
        }
    }

    pub fn check_buffer_ends(&self) -> Result<()> {
        if !self.buffers.iter().all(Buffer::ends_are_intact) {
            fail!(Trap, "a write outside a buffer");
        }
        Ok(())
    }

    /// Runs a thread until it ends, or makes a request that only its stage can answer.
    pub fn advance(&mut self, function: &Function, thread: &mut Thread) -> Result<()> {
        // Compiled code stores straight to memory, so a helper's stores are undone afterwards.
        let dropped = function.bindings.buffers.values().filter(|_| thread.drops_writes);
        let saved: Vec<_> = dropped.map(|&id| (id, self.buffer(id).bytes().to_vec())).collect();
        self.serve(function, thread)?;
        for (id, bytes) in saved {
            self.buffers[id.0].bytes_mut().copy_from_slice(&bytes);
        }
        Ok(())
    }

    fn serve(&mut self, function: &Function, thread: &mut Thread) -> Result<()> {
        let in_quad = function.entry.signature.stage == Stage::Fragment;
        while let Some(request) = thread.fiber.resume() {
            match request {
                Request::Trap(trap) => fail!(Trap, "{trap}"),
                Request::FunctionConstant { index, value, defined } => {
                    function.read_constant(*index, value, defined)?;
                }
                Request::Texture(call) if !(in_quad && texture_unit::needs_quad(self, call)?) => {
                    let writes = (!thread.drops_writes).then_some(&mut thread.pending_writes);
                    texture_unit::execute(self, call, writes)?;
                }
                _ => return Ok(()),
            }
        }
        texture_unit::flush(self, &mut thread.pending_writes, None);
        Ok(())
    }
}
