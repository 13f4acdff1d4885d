//! A program's inputs, outputs and resources as GL reports them, from either Mesa or Bevel.

use bevel::reflection::{self, Reflection};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Interface {
    pub attributes: Vec<Variable>,
    pub outputs: Vec<Variable>,
    /// With the members of uniform blocks.
    pub uniforms: Vec<Variable>,
    pub buffer_variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    pub storage_blocks: Vec<Block>,
}

/// A property that does not apply is -1, as in GL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub gl_type: u32,
    pub size: i32,
    pub location: i32,
    /// The position of its block in the interface.
    pub block: Option<usize>,
    pub offset: i32,
    pub array_stride: i32,
    pub matrix_stride: i32,
    pub row_major: bool,
    pub top_level_array_size: i32,
    pub top_level_array_stride: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    pub size: u32,
    pub binding: u32,
}

impl Variable {
    fn new(name: &str, gl_type: u32, size: u32, location: Option<u32>) -> Self {
        Self {
            name: name.to_owned(),
            gl_type,
            size: size.cast_signed(),
            location: or_absent(location),
            block: None,
            offset: -1,
            array_stride: -1,
            matrix_stride: -1,
            row_major: false,
            top_level_array_size: -1,
            top_level_array_stride: -1,
        }
    }

    fn member(uniform: &reflection::Uniform, blocks: &[reflection::Block]) -> Self {
        Self {
            block: uniform
                .block
                .as_ref()
                .and_then(|name| blocks.iter().position(|block| stem(&block.name) == stem(name))),
            offset: or_absent(uniform.offset),
            array_stride: or_absent(uniform.array_stride),
            matrix_stride: or_absent(uniform.matrix_stride),
            row_major: uniform.row_major == Some(true),
            top_level_array_size: or_absent(uniform.top_level_array_size),
            top_level_array_stride: or_absent(uniform.top_level_array_stride),
            ..Self::new(&uniform.name, uniform.gl_type, uniform.size, uniform.location)
        }
    }

    /// The byte offset in its block of one scalar of a member.
    pub fn offset_of(&self, element: usize, column: usize, row: usize) -> usize {
        let (major, minor) = if self.row_major { (row, column) } else { (column, row) };
        let [offset, array_stride, matrix_stride] =
            [self.offset, self.array_stride, self.matrix_stride].map(|bytes| bytes.max(0) as usize);
        offset + element * array_stride + major * matrix_stride + minor * 4
    }

    /// The name of each array element, or its own name if it is no array.
    pub fn element_names(&self) -> Vec<String> {
        match self.name.strip_suffix("[0]") {
            Some(array) => (0..self.size).map(|index| format!("{array}[{index}]")).collect(),
            None => vec![self.name.clone()],
        }
    }
}

/// A name up to its first index.
pub fn stem(name: &str) -> &str {
    name.split_once('[').map_or(name, |(stem, _)| stem)
}

fn or_absent(property: Option<u32>) -> i32 {
    property.map_or(-1, u32::cast_signed)
}

impl From<&Reflection> for Interface {
    fn from(program: &Reflection) -> Self {
        let members = |list: &[_], blocks| {
            list.iter().map(|member| Variable::member(member, blocks)).collect()
        };
        let block = |block: &reflection::Block| Block {
            name: block.name.clone(),
            size: block.size,
            binding: block.binding.unwrap_or(0),
        };
        Self {
            attributes: (program.attributes.iter())
                .map(|input| Variable::new(&input.name, input.gl_type, input.size, input.location))
                .collect(),
            outputs: (program.outputs.iter())
                .map(|output| {
                    Variable::new(&output.name, output.gl_type, output.size, Some(output.location))
                })
                .collect(),
            uniforms: members(&program.uniforms, &program.blocks),
            buffer_variables: members(&program.buffer_variables, &program.storage_blocks),
            blocks: program.blocks.iter().map(block).collect(),
            storage_blocks: program.storage_blocks.iter().map(block).collect(),
        }
    }
}
