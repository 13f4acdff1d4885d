//! The Metal types that have the bytes of a GLSL type in a buffer.

use bevel_ast::{
    AddressSpace, Contents, Device, Extent, Field, Length, Memory, MemoryLayout, MetalType, Name,
    NameKind, Struct, StructId, StructKind, Type, TypeId,
};
use bevel_builtins::{Numeric, Scalar};
use hashbrown::HashMap;

use crate::Context;

/// How memory holds its values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Format {
    pub layout: MemoryLayout,
    pub space: AddressSpace,
    /// For memory whose bytes GL never sees: what it cannot hold, out of matrices and booleans.
    pub lacks: Option<Contents>,
}

impl Format {
    /// Whether the bytes are GL's to read afterwards. A store of a `float3` would also write the
    /// four after it.
    pub fn is_writable(self) -> bool {
        matches!(self.space, AddressSpace::Device(_))
    }

    pub fn is_volatile(self) -> bool {
        matches!(self.space, AddressSpace::Device(Device { is_volatile: true, .. }))
    }

    #[must_use]
    pub fn with_volatile(self, is_volatile: bool) -> Self {
        match self.space {
            AddressSpace::Device(device) => {
                Self { space: AddressSpace::Device(Device { is_volatile, ..device }), ..self }
            }
            _ => self,
        }
    }

    #[must_use]
    pub fn within(self, field: &Field) -> Self {
        let is_volatile = self.is_volatile() || field.qualifiers.memory.contains(Memory::VOLATILE);
        Self { layout: self.layout.within(field), ..self }.with_volatile(is_volatile)
    }
}

#[derive(Default)]
pub struct StoredTypes {
    structs: HashMap<(StructId, Format), TypeId>,
    /// For a struct with padding or without its handles, where each GLSL field went.
    field_numbers: HashMap<TypeId, Vec<u32>>,
    alignments: HashMap<TypeId, u32>,
}

impl StoredTypes {
    #[inline]
    pub fn of(&mut self, cx: &mut Context, ty: TypeId, format: Format) -> TypeId {
        // Most members are these, which every layout but the scalar one holds as they are.
        let is_usual = matches!(ty, TypeId::VEC2 | TypeId::VEC3 | TypeId::VEC4);
        if ty == TypeId::FLOAT || is_usual && !format.layout.is_scalar() {
            return ty;
        }
        self.of_other(cx, ty, format)
    }

    fn of_other(&mut self, cx: &mut Context, ty: TypeId, mut format: Format) -> TypeId {
        if format.is_writable() {
            // Qualifiers do not change a type.
            format.space = AddressSpace::DEVICE;
        }
        match (ty.numeric(), cx.types.get(ty)) {
            _ if format.lacks.is_some_and(|lacks| !cx.types.contents(ty).intersects(lacks)) => ty,
            (Some(matrix), _) if matrix.is_matrix() && format.lacks.is_some() => {
                let columns = Length::Fixed(matrix.columns.into());
                cx.module.types.array(TypeId::of(matrix.column()), columns)
            }
            (Some(shape), _) if format.layout.is_scalar() && !shape.is_scalar() => {
                packed(cx, shape, format.layout)
            }
            (Some(matrix), _) if matrix.is_matrix() => {
                let stored = format.layout.stored_matrix(matrix);
                let rows = spaced(stored.rows, format.layout.matrix_stride(matrix), format);
                TypeId::of(Numeric { rows, ..stored })
            }
            (Some(vector), _) if vector.scalar == Scalar::Bool => ty.with_scalar(Scalar::Uint),
            (_, Type::Array(element, length)) => {
                let mut stored = self.of(cx, element, format);
                if let Some(vector) = stored.numeric().filter(|numeric| !numeric.is_matrix())
                    && format.lacks.is_none()
                {
                    let stride = format.layout.array_stride(&cx.types, element);
                    stored = TypeId::vector(vector.scalar, spaced(vector.rows, stride, format));
                }
                match length {
                    Length::Fixed(_) => cx.module.types.array(stored, length),
                    Length::Unsized => cx.module.types.metal(MetalType::BareArray(stored, 1)),
                }
            }
            (_, Type::Struct(id)) => {
                self.structs.get(&(id, format)).copied().unwrap_or_else(|| {
                    let stored = match format.lacks {
                        Some(_) => self.substitute(cx, id, format),
                        None => {
                            let (stored, alignment) = self.mirror(cx, ty, id, format);
                            self.alignments.insert(stored, alignment);
                            stored
                        }
                    };
                    self.structs.insert((id, format), stored);
                    stored
                })
            }
            _ => ty,
        }
    }

    /// As [`Self::of`], for a struct that no other type holds, and that is asked for once.
    pub fn of_unshared_struct(&mut self, cx: &mut Context, ty: TypeId, format: Format) -> TypeId {
        let Type::Struct(id) = cx.types.get(ty) else { unreachable!("the type is a struct") };
        self.mirror(cx, ty, id, format).0
    }

    pub fn field_number(&self, stored: TypeId, number: u32) -> u32 {
        self.field_numbers.get(&stored).map_or(number, |numbers| numbers[number as usize])
    }

    /// A struct with the stored form of each field.
    fn substitute(&mut self, cx: &mut Context, id: StructId, format: Format) -> TypeId {
        let mut stored = cx.types[id].clone();
        stored.fields.iter_mut().for_each(|field| field.ty = self.of(cx, field.ty, format));
        stored.name = cx.unique(stored.name.as_kind(NameKind::Stored).with_number(None));
        cx.module.types.add_struct(stored)
    }

    /// The struct itself if Metal lays it out as GLSL does, and else one that has the same bytes.
    /// It also gives the alignment.
    fn mirror(
        &mut self,
        cx: &mut Context,
        ty: TypeId,
        id: StructId,
        format: Format,
    ) -> (TypeId, u32) {
        let (count, is_plain) = (cx.types[id].fields.len(), cx.types[id].kind == StructKind::Plain);
        let mut mirror = Mirror {
            members: Vec::with_capacity(count),
            extent: Extent { size: 0, alignment: 4 },
            spells_out_gaps: is_plain && format.is_writable(),
        };
        // The bytes of a field, or past the last one the end of the struct.
        let mut whole = format.layout.empty_struct();
        let mut place = |cx: &Context, at: usize| match cx.types[id].fields.get(at) {
            Some(field) => format.layout.append_field(&mut whole, &cx.types, field)..whole.size,
            None => whole.stride()..whole.stride(),
        };
        let mut next = place(cx, 0);
        for at in 0..count {
            let bytes = std::mem::replace(&mut next, place(cx, at + 1));
            let field = &cx.types[id].fields[at];
            if !cx.types.contents(field.ty).intersects(Contents::NUMERIC) {
                continue;
            }
            let (own, inner) = (field.ty, format.within(field));
            let (mut stored, mut size) = (self.of(cx, own, inner), bytes.end - bytes.start);
            if let Some(vector) =
                stored.numeric().filter(|numeric| numeric.is_vector() && numeric.rows == 3)
            {
                if format.is_writable() || next.start < bytes.start + 16 {
                    stored = cx.module.types.metal(MetalType::Packed(vector));
                } else {
                    size = 16;
                }
            }
            let extent = Extent { size, alignment: self.alignment(cx, stored) };
            mirror.pad_to(cx, bytes.start, extent.alignment);
            mirror.extent.append(extent);
            mirror.members.push((stored, Member::Field(at)));
        }
        if is_plain {
            mirror.pad_to(cx, next.start, mirror.extent.alignment);
        }
        let originals = cx.types[id].fields.iter().map(|field| field.ty);
        let is_same = mirror.members.iter().map(|member| member.0).eq(originals);
        let stored = if is_same { ty } else { self.add_mirror(cx, id, &mirror.members) };
        (stored, mirror.extent.alignment)
    }

    fn add_mirror(
        &mut self,
        cx: &mut Context,
        id: StructId,
        members: &[(TypeId, Member)],
    ) -> TypeId {
        let Struct { name, kind, ref fields, span } = cx.types[id];
        let mut numbers = vec![u32::MAX; fields.len()];
        let field = |(number, &(ty, member))| match member {
            Member::Field(at) => {
                numbers[at] = number as u32;
                Field { ty, ..fields[at].clone() }
            }
            Member::Padding { offset } => {
                Field::new(Name::generated("padding").numbered(offset), ty)
            }
        };
        let fields = members.iter().enumerate().map(field).collect();
        let name = match kind {
            StructKind::Plain => cx.unique(name.as_kind(NameKind::Stored).with_number(None)),
            // The type of a block appears nowhere else.
            StructKind::Block { .. } => name,
        };
        let stored = cx.module.types.add_struct(Struct { name, kind, fields, span });
        self.field_numbers.insert(stored, numbers);
        stored
    }

    fn alignment(&self, cx: &Context, stored: TypeId) -> u32 {
        if let Some(numeric) = stored.numeric() {
            return u32::from(numeric.rows.next_power_of_two()) * 4;
        }
        match cx.types.get(stored) {
            Type::Array(element, _) | Type::Metal(MetalType::BareArray(element, _)) => {
                self.alignment(cx, element)
            }
            _ => self.alignments.get(&stored).copied().unwrap_or(4),
        }
    }
}

/// A vector or matrix with no gaps, that is aligned as a scalar is.
fn packed(cx: &mut Context, shape: Numeric, layout: MemoryLayout) -> TypeId {
    let stored = if shape.is_matrix() { layout.stored_matrix(shape) } else { shape };
    let scalar = if shape.scalar == Scalar::Bool { Scalar::Uint } else { shape.scalar };
    let column = cx.module.types.metal(MetalType::Packed(stored.column().with_scalar(scalar)));
    if !shape.is_matrix() {
        return column;
    }
    cx.module.types.array(column, Length::Fixed(stored.columns.into()))
}

/// The size of the vector that stands for one of `rows` components, repeated every `stride` bytes.
fn spaced(rows: u8, stride: u32, format: Format) -> u8 {
    if rows == 3 && !format.is_writable() { rows } else { (stride / 4) as u8 }
}

/// A struct under construction, as Metal lays it out.
struct Mirror {
    members: Vec<(TypeId, Member)>,
    extent: Extent,
    /// Copying a whole struct would write its gaps too. With padding it is stored field by field.
    spells_out_gaps: bool,
}

#[derive(Clone, Copy)]
enum Member {
    /// Stands for the field at this position in the GLSL.
    Field(usize),
    Padding {
        offset: u32,
    },
}

impl Mirror {
    /// Pads, unless aligning to `alignment` gets to `offset` anyway.
    fn pad_to(&mut self, cx: &mut Context, offset: u32, alignment: u32) {
        let alignment = if self.spells_out_gaps { 1 } else { alignment };
        if self.extent.size.next_multiple_of(alignment) < offset {
            let ty = cx.module.types.metal(MetalType::Padding(offset - self.extent.size));
            self.members.push((ty, Member::Padding { offset: self.extent.size }));
            self.extent.size = offset;
        }
    }
}
