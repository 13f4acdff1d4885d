//! The buffers that the entry point takes, and which GLSL variable lies where in them.

use bevel_ast::{
    AddressSpace, Attribute, Contents, Features, Field, Form, Length, MemoryLayout, MetalType,
    Name, Span, Storage, Struct, StructKind, TypeId, Types, VariableId,
};
use hashbrown::HashMap;

use super::stored::{Format, StoredTypes};
use crate::Context;
use crate::build::{Body, Term, construct, intrinsic};

pub enum Root {
    /// A member of the default uniforms, whose GLSL counterpart is the struct `whole`.
    Uniform {
        buffer: VariableId,
        whole: TypeId,
        number: u32,
    },
    Block(Block),
    Shared {
        stored: VariableId,
        format: Format,
    },
}

pub struct Block {
    /// One for each element of an array of blocks.
    pub buffers: Vec<VariableId>,
    pub slots: Vec<u32>,
    pub format: Format,
    /// Pointers to the buffers, once an index into them is not constant.
    pub table: Option<VariableId>,
    pub tail: Option<Tail>,
}

/// Where the unsized array at the end of a block lies.
#[derive(Clone, Copy)]
pub struct Tail {
    pub offset: u32,
    pub stride: u32,
}

impl Tail {
    fn of(types: &Types, block: TypeId, layout: MemoryLayout) -> Option<Self> {
        let fields = &types.as_struct(block)?.fields;
        let last = fields.last()?;
        let (element, Length::Unsized) = types.as_array(last.ty)? else { return None };
        let offset = layout.offsets(types, fields).last()?;
        Some(Self { offset, stride: layout.within(last).array_stride(types, element) })
    }
}

pub const DEFAULT_UNIFORMS: Format =
    Format { layout: MemoryLayout::DEFAULT_UNIFORMS, space: AddressSpace::Constant };

/// Whether a variable that a shader can write goes through loads and stores. Before MSL 3.0
/// threadgroup memory cannot construct a matrix, so it holds arrays of columns.
pub fn needs_stored_form(cx: &Context, variable: &bevel_ast::Variable) -> bool {
    match variable.storage {
        Storage::Shared => {
            !cx.config.target.has_threadgroup_matrices()
                && cx.types.contents(variable.ty).contains(Contents::MATRIX)
        }
        storage => storage == Storage::Buffer,
    }
}

/// Replaces the uniforms and blocks among the globals by buffers. The result has those whose accesses
/// must be rewritten.
pub fn declare(cx: &mut Context, types: &mut StoredTypes) -> HashMap<VariableId, Root> {
    let mut roots = HashMap::new();
    for (block, slots) in &cx.config.slots.blocks {
        roots.insert(*block, Root::Block(declare_block(cx, types, *block, slots)));
    }
    let uniforms = cx.globals_where(|global| {
        global.storage == Storage::Uniform
            && global.binding.is_none()
            && global.name.source.is_some()
            && global.qualifiers.layout.packing.is_none()
            && cx.types.contents(global.ty).intersects(Contents::NUMERIC)
    });
    if !uniforms.is_empty() {
        let fields = uniforms.iter().map(|&id| Field::new(cx[id].name, cx[id].ty)).collect();
        let kind = StructKind::Block { has_instance_name: false };
        let whole = Struct { name: Name::generated("Uniforms"), kind, fields, span: Span::NONE };
        let whole = cx.module.types.add_struct(whole);
        let stored = types.of(cx, whole, DEFAULT_UNIFORMS);
        let slot = Attribute::Buffer(cx.config.slots.default_uniforms);
        let buffer =
            cx.interface_member(Name::generated("uniforms"), stored, Storage::Uniform, slot);
        for (number, uniform) in (0..).zip(uniforms) {
            let member = types.field_number(stored, number) as usize;
            if cx.types.as_struct(stored).is_some_and(|all| all.fields[member].ty == cx[uniform].ty)
            {
                cx.module[uniform].storage = Storage::Member(buffer);
            } else {
                roots.insert(uniform, Root::Uniform { buffer, whole, number });
            }
        }
    }
    for shared in cx
        .globals_where(|global| needs_stored_form(cx, global) && global.storage == Storage::Shared)
    {
        let format = Format { space: AddressSpace::Threadgroup, ..DEFAULT_UNIFORMS };
        let stored = types.of(cx, cx[shared].ty, format);
        let stored = cx.global(cx[shared].name, stored, Storage::Shared);
        roots.insert(shared, Root::Shared { stored, format });
    }
    cx.module.globals.retain(|id| !roots.contains_key(id));
    roots
}

fn declare_block(
    cx: &mut Context,
    types: &mut StoredTypes,
    block: VariableId,
    slots: &[u32],
) -> Block {
    let (name, ty, storage) = (cx[block].name, cx[block].ty, cx[block].storage);
    let layout = MemoryLayout::of_block(cx[block].qualifiers.layout.packing);
    let space =
        if storage == Storage::Buffer { AddressSpace::Device } else { AddressSpace::Constant };
    let format = Format { layout, space };
    let stored = types.of(cx, cx.types.innermost(ty), format);
    let is_array = cx.types.as_array(ty).is_some();
    let declare = |(number, &slot)| {
        // Functions take it as a parameter, even those with a local of its name.
        let prefix = if name.prefix == "es" { "buffer" } else { name.prefix };
        let name = Name { prefix, number: is_array.then_some(number), ..name };
        cx.interface_member(name, stored, storage, Attribute::Buffer(slot))
    };
    Block {
        buffers: (0..).zip(slots).map(declare).collect(),
        slots: slots.to_vec(),
        format,
        table: None,
        tail: Tail::of(&cx.types, cx.types.innermost(ty), layout),
    }
}

impl Block {
    /// The array of pointers, which `prologue` fills the first time that it is needed.
    pub fn table(&mut self, cx: &mut Context, name: Name, prologue: &mut Body) -> VariableId {
        *self.table.get_or_insert_with(|| {
            let pointer = MetalType::Pointer(self.format.space, cx[self.buffers[0]].ty);
            let pointer = cx.module.types.metal(pointer);
            let ty = cx.module.types.array(pointer, Length::Fixed(self.buffers.len() as u32));
            let table = cx.global(name, ty, Storage::Handle);
            let address = |&buffer| {
                intrinsic(Form::AddressOf, Features::empty(), pointer, (buffer,)).build(cx)
            };
            let addresses: Vec<_> = self.buffers.iter().map(address).collect();
            prologue.assign(cx, table, construct(ty, addresses));
            table
        })
    }
}
