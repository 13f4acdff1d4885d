//! Textures, samplers and counters reach Metal as parameters of the entry point, one by one, and
//! cannot lie in a buffer. The entry point puts each uniform that holds them back together.
//!
//! ```text
//! uniform struct { float k; sampler2D t; } s;      es_s = {uniforms.es_s.es_k, sampler2D{texture0_s, sampler0_s}};
//! ```

use bevel_ast::{
    Access, Attribute, Contents, ExprId, Intrinsic, Length, LibraryType, MetalType, Name, NameKind,
    Storage, Type, TypeId, VariableId,
};
use bevel_builtins::built;

use super::separate_handles;
use crate::compose::{Body, Repeatable, Term, construct, field, index, metal};
use crate::plan::{DepthFormat, Handle};
use crate::{Context, Contract, Fact, FunctionConstant};

pub const CONTRACT: Contract = Contract {
    requires: &[
        Fact::EntryPointMade,
        Fact::NoLookups,
        Fact::MemoryQualified,
        Fact::FragmentOutputsBound,
    ],
    precedes: &[],
    establishes: Fact::HandlesAssembled,
};

pub fn run(cx: &mut Context) {
    let mut prologue = Body::default();
    for samplers in cx.function.resources.sampler_variables() {
        let uniform = samplers[0].variable;
        if built::VULKAN
            && cx.plan.state.is_vulkan
            && cx.types.innermost(cx[uniform].ty).separate().is_some()
        {
            continue;
        }
        cx.span = cx[uniform].span;
        let data = split_off_data(cx, uniform).map(|data| data.build(cx));
        let mut numbered = samplers.iter().zip(0..);
        let value = assemble(cx, cx[uniform].ty, data, &mut |cx, ty| {
            let (sampler, number) = numbered.next().expect("the plan has each sampler");
            let name = cx[uniform].name.with_number((samplers.len() > 1).then_some(number));
            texture(cx, ty, name, sampler)
        });
        cx.module[uniform].storage = Storage::Handle;
        prologue.assign(cx, uniform, value);
    }
    if built::VULKAN && cx.plan.state.is_vulkan {
        separate_handles::assign_all(cx, &mut prologue);
    }
    if !cx.function.resources.counters.is_empty() {
        assign_counters(cx, &mut prologue);
    }
    cx.extend_entry(&prologue.statements, &[]);
}

fn assign_counters(cx: &mut Context, prologue: &mut Body) {
    let types = &cx.types;
    let is_counter = |ty| types.innermost(ty) == TypeId::ATOMIC_UINT;
    for uniform in cx.globals_where(|global| is_counter(global.ty)) {
        cx.span = cx[uniform].span;
        let value = counters(cx, uniform);
        cx.module[uniform].storage = Storage::Handle;
        prologue.assign(cx, uniform, value);
    }
}

/// A twin that takes the uniform's place among the default uniforms, for its numbers alone.
fn split_off_data(cx: &mut Context, uniform: VariableId) -> Option<VariableId> {
    if !cx.types.contents(cx[uniform].ty).intersects(Contents::NUMERIC) {
        return None;
    }
    let position = cx.globals.iter().position(|&id| id == uniform)?;
    let twin = cx.module.variables.add(cx[uniform].clone());
    cx.module.globals.insert(position, twin);
    Some(twin)
}

/// A value of type `ty`, with its numbers from `data` and each handle from `handle`.
pub(super) fn assemble(
    cx: &mut Context,
    ty: TypeId,
    data: Option<ExprId>,
    handle: &mut dyn FnMut(&mut Context, TypeId) -> ExprId,
) -> ExprId {
    let contents = cx.types.contents(ty);
    let data = data.filter(|_| contents.intersects(Contents::NUMERIC));
    let mut parts = Vec::new();
    match (cx.types.get(ty), data) {
        (_, Some(data)) if !contents.intersects(Contents::OPAQUE) => return data,
        (Type::Array(element, Length::Fixed(count)), _) => {
            for at in 0..count {
                let data = data.map(|data| index(Repeatable(data), at.cast_signed()).build(cx));
                parts.push(assemble(cx, element, data, handle));
            }
        }
        (Type::Struct(id), _) => {
            for number in 0..cx.types[id].fields.len() {
                let data = data.map(|data| field(Repeatable(data), number as u32).build(cx));
                parts.push(assemble(cx, cx.types[id].fields[number].ty, data, handle));
            }
        }
        _ => return handle(cx, ty),
    }
    construct(ty, parts).build(cx)
}

fn texture(cx: &mut Context, ty: TypeId, name: Name, handle: &Handle) -> ExprId {
    let parameter = |cx: &mut Context, kind, ty, attribute: Attribute| {
        cx.entry_parameter(name.as_kind(kind), ty, attribute).build(cx)
    };
    let sampler = ty.sampler().expect("images have variables of their own");
    let (dimension, texel, depth) = (sampler.dimension, sampler.texel, sampler.shadow);
    let texture = cx.module.types.metal(MetalType::Texture {
        dimension,
        texel,
        depth,
        access: Access::Sample,
    });
    let mut parts = Vec::with_capacity(3);
    parts.push(parameter(
        cx,
        NameKind::Texture,
        texture,
        handle.texture.attribute(Attribute::Texture),
    ));
    if let Some(place) = handle.sampler {
        let sampler = cx.library_type(LibraryType::Sampler);
        parts.push(parameter(cx, NameKind::Sampler, sampler, place.attribute(Attribute::Sampler)));
    }
    if handle.depth.is_some() && cx.modes.mixed_depth_formats {
        parts.push(is_fixed_point(cx, handle));
    }
    construct(ty, parts).build(cx)
}

/// Each shadow sampler has a bit of `float_depth`, in reflection's order: slots before entries.
fn is_fixed_point(cx: &mut Context, handle: &Handle) -> ExprId {
    let shadows = |are_entries: bool| {
        let all = cx.function.resources.handles.iter();
        all.filter(move |it| it.depth.is_some() && it.texture.is_entry() == are_entries)
    };
    let bit =
        (0..u32::BITS).zip(shadows(false).chain(shadows(true))).find(|it| it.1.name == handle.name);
    match (handle.depth == Some(DepthFormat::FixedPoint), bit) {
        (true, Some((bit, _))) if cx.plan.state.is_open => {
            FunctionConstant::FloatDepth.lacks_bit(bit).build(cx)
        }
        (is_fixed_point, _) => is_fixed_point.build(cx),
    }
}

/// A counter is a pointer into the buffer of its binding.
fn counters(cx: &mut Context, uniform: VariableId) -> ExprId {
    let layout = cx[uniform].qualifiers.layout;
    let binding = layout.binding.unwrap_or(0);
    let buffer = cx.function.resources.counters.iter().find(|buffer| buffer.binding == binding);
    let place = buffer.expect("the plan has each binding").place;
    let counter = cx.library_type(LibraryType::AtomicUint);
    let ty = cx.module.types.metal(MetalType::Pointer(cx.modes.counter_space(), counter));
    let buffer = cx.entry_parameter(
        Name::generated("counters").numbered(binding),
        ty,
        place.attribute(Attribute::Buffer),
    );
    let mut next = layout.offset.unwrap_or(0) / 4;
    assemble(cx, cx[uniform].ty, None, &mut |cx, ty| {
        next += 1;
        metal(Intrinsic::AddressOf, ty, (index(buffer, next - 1),)).build(cx)
    })
}
