//! Textures, samplers and counters reach Metal as parameters of the entry point, one by one, and
//! cannot lie in a buffer. The entry point puts each uniform that holds them back together.
//!
//! ```text
//! uniform struct { float k; sampler2D t; } s;      es_s = {uniforms.es_s.es_k, sampler2D{texture0_s, sampler0_s}};
//! ```

use bevel_ast::{
    Access, Attribute, Contents, ExprId, Features, Form, Length, MetalType, Name, Storage, Type,
    TypeId, VariableId,
};

use crate::build::{Body, Repeatable, Term, construct, field, index, intrinsic};
use crate::{Context, DepthFormat, TextureSlot};

pub fn run(cx: &mut Context) {
    let mut prologue = Body::default();
    for (uniform, slots) in &cx.config.slots.textures {
        cx.span = cx[*uniform].span;
        let data = split_off_data(cx, *uniform).map(|data| data.build(cx));
        let mut handles = slots
            .iter()
            .zip(0..)
            .map(|(&slot, number)| (slot, (slots.len() > 1).then_some(number)));
        let value = assemble(cx, cx[*uniform].ty, data, &mut |cx, ty| {
            let (slot, number) = handles.next().expect("each handle has a slot");
            texture(cx, ty, Name { number, ..cx[*uniform].name }, slot)
        });
        cx.module[*uniform].storage = Storage::Handle;
        prologue.assign(cx, *uniform, value);
    }
    let types = &cx.types;
    let is_counter = |ty| types.innermost(ty) == TypeId::ATOMIC_UINT;
    for uniform in cx.globals_where(|global| is_counter(global.ty)) {
        cx.span = cx[uniform].span;
        let value = counters(cx, uniform);
        cx.module[uniform].storage = Storage::Handle;
        prologue.assign(cx, uniform, value);
    }
    cx.extend_entry(&prologue.statements, &[]);
}

/// A twin that takes the uniform's place among the default uniforms, for its numbers alone.
fn split_off_data(cx: &mut Context, uniform: VariableId) -> Option<VariableId> {
    let position = cx.globals.iter().position(|&id| id == uniform)?;
    cx.types.contents(cx[uniform].ty).intersects(Contents::NUMERIC).then(|| {
        let twin = cx.module.variables.add(cx[uniform].clone());
        cx.module.globals.insert(position, twin);
        twin
    })
}

/// A value of type `ty`, with its numbers from `data` and each handle from `handle`.
fn assemble(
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

fn texture(cx: &mut Context, ty: TypeId, name: Name, slot: TextureSlot) -> ExprId {
    let parameter = |cx: &mut Context, prefix, ty, attribute: Attribute| {
        cx.entry_parameter(name.with_prefix(prefix), ty, attribute).build(cx)
    };
    let sampler = ty.sampler().expect("images have variables of their own");
    let (dimension, texel, depth) = (sampler.dimension, sampler.texel, sampler.shadow);
    let texture = cx.module.types.metal(MetalType::Texture {
        dimension,
        texel,
        depth,
        access: Access::Sample,
    });
    let mut parts = vec![parameter(cx, "texture", texture, Attribute::Texture(slot.texture))];
    if let Some(slot) = slot.sampler {
        let sampler = cx.module.types.metal(MetalType::Library("sampler"));
        parts.push(parameter(cx, "sampler", sampler, Attribute::Sampler(slot)));
    }
    if let Some(depth) = slot.depth.filter(|_| cx.modes.mixed_depth_formats) {
        parts.push((depth == DepthFormat::FixedPoint).build(cx));
    }
    construct(ty, parts).build(cx)
}

/// A counter is a pointer into the buffer of its binding.
fn counters(cx: &mut Context, uniform: VariableId) -> ExprId {
    let layout = cx[uniform].qualifiers.layout;
    let binding = layout.binding.unwrap_or(0);
    let slot = cx
        .config
        .slots
        .atomic_counters
        .iter()
        .find(|known| known.0 == binding)
        .expect("each binding has a slot")
        .1;
    let counter = cx.module.types.metal(MetalType::Library("atomic_uint"));
    let ty = cx.module.types.metal(MetalType::Pointer(cx.modes.counter_space(), counter));
    let buffer = cx.entry_parameter(
        Name::generated("counters").numbered(binding),
        ty,
        Attribute::Buffer(slot),
    );
    let mut next = layout.offset.unwrap_or(0) / 4;
    assemble(cx, cx[uniform].ty, None, &mut |cx, ty| {
        next += 1;
        intrinsic(Form::AddressOf, Features::empty(), ty, (index(buffer, next - 1),)).build(cx)
    })
}
