//! What Mesa reports about a linked program.

use super::context::Context;
use crate::interface::{Block, Interface, Variable};

pub fn interface(gl: &Context, program: glow::Program) -> Interface {
    let variables = |kind| Resource::all(gl, program, kind).map(Resource::variable).collect();
    let blocks = |kind| Resource::all(gl, program, kind).map(Resource::block).collect();
    Interface {
        attributes: variables(glow::PROGRAM_INPUT),
        outputs: variables(glow::PROGRAM_OUTPUT),
        uniforms: variables(glow::UNIFORM),
        buffer_variables: variables(glow::BUFFER_VARIABLE),
        blocks: blocks(glow::UNIFORM_BLOCK),
        storage_blocks: blocks(glow::SHADER_STORAGE_BLOCK),
    }
}

#[derive(Clone, Copy)]
struct Resource<'a> {
    gl: &'a Context,
    program: u32,
    kind: u32,
    index: u32,
}

impl<'a> Resource<'a> {
    fn all(gl: &'a Context, program: glow::Program, kind: u32) -> impl Iterator<Item = Self> {
        let (program, mut count) = (program.0.get(), 0);
        // SAFETY: the query writes one integer.
        unsafe { (gl.extra.program_interface)(program, kind, glow::ACTIVE_RESOURCES, &mut count) };
        (0..count as u32).map(move |index| Self { gl, program, kind, index })
    }

    fn variable(self) -> Variable {
        let when = |applies: bool, property| if applies { self.property(property) } else { -1 };
        let in_storage = self.kind == glow::BUFFER_VARIABLE;
        let in_memory = in_storage || self.kind == glow::UNIFORM;
        Variable {
            name: self.name(),
            gl_type: self.property(glow::TYPE) as u32,
            size: self.property(glow::ARRAY_SIZE),
            location: when(!in_storage, glow::LOCATION),
            block: when(in_memory, glow::BLOCK_INDEX).try_into().ok(),
            offset: when(in_memory, glow::OFFSET),
            array_stride: when(in_memory, glow::ARRAY_STRIDE),
            matrix_stride: when(in_memory, glow::MATRIX_STRIDE),
            row_major: when(in_memory, glow::IS_ROW_MAJOR) == 1,
            top_level_array_size: when(in_storage, glow::TOP_LEVEL_ARRAY_SIZE),
            top_level_array_stride: when(in_storage, glow::TOP_LEVEL_ARRAY_STRIDE),
        }
    }

    fn block(self) -> Block {
        let [size, binding] =
            [glow::BUFFER_DATA_SIZE, glow::BUFFER_BINDING].map(|name| self.property(name) as u32);
        Block { name: self.name(), size, binding }
    }

    fn property(self, property: u32) -> i32 {
        let (Self { gl, program, kind, index }, mut value) = (self, 0);
        // SAFETY: the query reads one property and writes one integer.
        unsafe {
            (gl.extra.resource_properties)(
                program,
                kind,
                index,
                1,
                &property,
                1,
                std::ptr::null_mut(),
                &mut value,
            )
        };
        value
    }

    fn name(self) -> String {
        let Self { gl, program, kind, index } = self;
        let capacity = self.property(glow::NAME_LENGTH);
        let (mut bytes, mut length) = (vec![0u8; capacity as usize], 0);
        // SAFETY: the query writes at most `capacity` bytes.
        unsafe {
            (gl.extra.resource_name)(
                program,
                kind,
                index,
                capacity,
                &mut length,
                bytes.as_mut_ptr().cast(),
            )
        };
        String::from_utf8_lossy(&bytes[..length as usize]).into_owned()
    }
}
