//! The buffers that the entry point takes, and which GLSL variable lies where in them.

use bevel_ast::{
    AddressSpace, Attribute, Contents, Device, ExprId, Field, Intrinsic, Length, Memory,
    MemoryLayout, MetalType, Name, NameKind, Span, Storage, Struct, StructKind, TypeId, Types,
    Variable, VariableId,
};
use hashbrown::HashMap;

use super::stored::{Format, StoredTypes};
use crate::Context;
use crate::compose::{Body, Term, address_as, construct, dereference, metal};
use crate::plan::{BlockBuffer, Place};

pub enum Root {
    /// A member of the default uniforms, whose GLSL counterpart is the struct `whole`.
    Uniform {
        buffer: VariableId,
        whole: TypeId,
        number: u32,
    },
    Block(Block),
    /// A shared variable or a constant, whose memory cannot hold its type.
    Substitute {
        stored: VariableId,
        format: Format,
    },
}

pub struct Block {
    /// One for each element of an array of blocks.
    pub buffers: Vec<VariableId>,
    /// The type of one. A buffer has another if it belongs to an earlier block in the same slot.
    pub stored: TypeId,
    /// Where the driver uniforms have the size of each.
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
    Format { layout: MemoryLayout::DEFAULT_UNIFORMS, space: AddressSpace::Constant, lacks: None };

/// How a shared variable or a constant is held, unless that is as it is.
fn substitute_format(cx: &Context, variable: &Variable) -> Option<Format> {
    let space = match variable.storage {
        Storage::Shared => AddressSpace::Threadgroup,
        Storage::GlobalConstant(_) => AddressSpace::Constant,
        _ => return None,
    };
    let lacks = cx.plan.target.cannot_hold(variable.storage);
    let format = Format { space, lacks: Some(lacks), ..DEFAULT_UNIFORMS };
    cx.types.contents(variable.ty).intersects(lacks).then_some(format)
}

/// Replaces the uniforms and blocks among the globals by buffers. The result has those whose accesses
/// must be rewritten.
pub fn declare(cx: &mut Context, types: &mut StoredTypes) -> HashMap<VariableId, Root> {
    let mut roots = HashMap::new();
    let mut by_place = HashMap::new();
    for elements in cx.function.resources.block_variables() {
        roots.insert(
            elements[0].variable,
            Root::Block(declare_block(cx, types, elements, &mut by_place)),
        );
    }
    let uniforms = cx.globals_where(|global| {
        global.storage == Storage::Uniform
            && global.binding.is_none()
            && global.name.source.is_some()
            && global.qualifiers.layout.packing.is_none()
            && cx.types.contents(global.ty).intersects(Contents::NUMERIC)
    });
    if let Some(defaults) = &cx.function.resources.default_uniforms {
        let fields = uniforms.iter().map(|&id| Field::new(cx[id].name, cx[id].ty)).collect();
        let kind = StructKind::Block { has_instance_name: false };
        let whole = Struct { name: Name::generated("Uniforms"), kind, fields, span: Span::NONE };
        let whole = cx.module.types.add_struct(whole);
        let stored = types.of_unshared_struct(cx, whole, DEFAULT_UNIFORMS);
        let attribute = defaults.place.attribute(Attribute::Buffer);
        let buffer =
            cx.interface_member(Name::generated("uniforms"), stored, Storage::Uniform, attribute);
        for (number, uniform) in (0..).zip(uniforms) {
            let member = |all: &Struct| all.fields[types.field_number(stored, number) as usize].ty;
            if stored == whole || cx.types.as_struct(stored).map(member) == Some(cx[uniform].ty) {
                cx.module[uniform].storage = Storage::Member(buffer);
            } else {
                roots.insert(uniform, Root::Uniform { buffer, whole, number });
            }
        }
    }
    for at in 0..cx.globals.len() {
        let global = cx.globals[at];
        if let Some(format) = substitute_format(cx, &cx[global]) {
            let stored = types.of(cx, cx[global].ty, format);
            let stored = cx.global(cx[global].name, stored, cx[global].storage);
            roots.insert(global, Root::Substitute { stored, format });
        }
    }
    if !roots.is_empty() {
        cx.module.globals.retain(|id| !roots.contains_key(id));
    }
    roots
}

fn declare_block(
    cx: &mut Context,
    types: &mut StoredTypes,
    elements: &[BlockBuffer],
    by_place: &mut HashMap<Place, VariableId>,
) -> Block {
    let block = elements[0].variable;
    let (name, ty, storage) = (cx[block].name, cx[block].ty, cx[block].storage);
    let layout = MemoryLayout::of_block(cx[block].qualifiers.layout.packing);
    let memory = cx[block].qualifiers.memory;
    let space =
        if storage == Storage::Buffer { device_space(memory) } else { AddressSpace::Constant };
    let format = Format { layout, space, lacks: None };
    let stored = types.of(cx, cx.types.innermost(ty), format);
    let is_array = cx.types.as_array(ty).is_some();
    // Functions take it as a parameter, even those with a local of its name.
    let name = if name.kind() == NameKind::User { name.as_kind(NameKind::Buffer) } else { name };
    let declare = |(number, &BlockBuffer { place, .. })| {
        *by_place.entry(place).or_insert_with(|| {
            let name = name.with_number(is_array.then_some(number));
            let buffer =
                cx.interface_member(name, stored, storage, place.attribute(Attribute::Buffer));
            cx.module[buffer].qualifiers.memory = memory;
            buffer
        })
    };
    Block {
        buffers: (0..).zip(elements).map(declare).collect(),
        stored,
        slots: elements.iter().map(|element| element.place.slot()).collect(),
        format,
        table: None,
        tail: Tail::of(&cx.types, cx.types.innermost(ty), layout),
    }
}

/// Where the buffer of a storage block with these qualifiers lies.
pub fn device_space(memory: Memory) -> AddressSpace {
    AddressSpace::Device(Device { is_const: memory.contains(Memory::READONLY), is_volatile: false })
}

impl Block {
    pub fn element(&self, cx: &mut Context, number: usize) -> ExprId {
        let buffer = self.buffers[number];
        if cx[buffer].ty == self.stored {
            buffer.build(cx)
        } else {
            dereference(address_as(self.format.space, self.stored, (buffer,))).build(cx)
        }
    }

    /// The array of pointers, which `prologue` fills the first time that it is needed.
    pub fn table(&mut self, cx: &mut Context, name: Name, prologue: &mut Body) -> VariableId {
        *self.table.get_or_insert_with(|| {
            let pointer = MetalType::Pointer(self.format.space, self.stored);
            let pointer = cx.module.types.metal(pointer);
            let ty = cx.module.types.array(pointer, Length::Fixed(self.buffers.len() as u32));
            let table = cx.global(name, ty, Storage::Handle);
            let address = |&buffer| metal(Intrinsic::AddressOf, pointer, (buffer,)).build(cx);
            let addresses: Vec<_> = self.buffers.iter().map(address).collect();
            prologue.assign(cx, table, construct(ty, addresses));
            table
        })
    }
}
