//! Interned types.

mod id;

use std::ops::{Index, IndexMut};

use bevel_builtins::{BasicType, Numeric, Precision, Scalar};
use bitflags::bitflags;
use hashbrown::HashMap;

pub use self::id::TypeId;
use self::id::{FIRST_IMAGE, FIRST_INTERNED};
use crate::{Arena, Binding, Id, MetalType, Name, Qualifiers, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Basic(BasicType),
    Array(TypeId, Length),
    Struct(StructId),
    Metal(MetalType),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    /// Written `[]`. In a finished tree only the last member of a storage block has this.
    Unsized,
}

pub type StructId = Id<Struct>;

/// A struct or interface block. Each declaration is a type of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// The source is absent for `struct { .. } s`.
    pub name: Name,
    pub kind: StructKind,
    pub fields: Vec<Field>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructKind {
    Plain,
    /// An interface block. Without an instance name its variable has the generated name `block`
    /// with the block's name as source, and a use of a member is a field of that variable.
    Block {
        has_instance_name: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Name,
    pub ty: TypeId,
    pub precision: Precision,
    pub qualifiers: Qualifiers,
    pub binding: Option<Binding>,
    pub span: Span,
}

impl Field {
    pub fn new(name: Name, ty: TypeId) -> Self {
        let (precision, qualifiers) = Default::default();
        Self { name, ty, precision, qualifiers, binding: None, span: Span::NONE }
    }
}

bitflags! {
    /// What a type is or holds at any depth.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contents: u16 {
        const FLOAT = 1;
        const INTEGER = 1 << 1;
        const BOOL = 1 << 2;
        const MATRIX = 1 << 3;
        const ARRAY = 1 << 4;
        const UNSIZED_ARRAY = 1 << 5;
        const STRUCT = 1 << 6;
        /// Also Vulkan's textures, samplers and subpass inputs.
        const SAMPLER = 1 << 7;
        /// Also the handles of pixel local storage.
        const IMAGE = 1 << 8;
        const ATOMIC_COUNTER = 1 << 9;
        const NUMERIC = Self::FLOAT.bits() | Self::INTEGER.bits() | Self::BOOL.bits();
        const OPAQUE = Self::SAMPLER.bits() | Self::IMAGE.bits() | Self::ATOMIC_COUNTER.bits();
    }
}

impl Contents {
    const fn of(numeric: Numeric) -> Self {
        let scalar = match numeric.scalar {
            Scalar::Float | Scalar::Half => Self::FLOAT,
            Scalar::Int | Scalar::Uint => Self::INTEGER,
            Scalar::Bool => Self::BOOL,
        };
        if numeric.is_matrix() { scalar.union(Self::MATRIX) } else { scalar }
    }
}

/// What is known of a type without walking it, since nested structs can be exponentially large.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    contents: Contents,
    components: u32,
    struct_depth: u16,
    depth: u16,
}

static KEYWORD_FACTS: [Facts; FIRST_INTERNED as usize] = {
    let none = Facts { contents: Contents::empty(), components: 0, struct_depth: 0, depth: 0 };
    let mut table = [none; FIRST_INTERNED as usize];
    let mut id = 0;
    while id < TypeId::VOID.0 {
        let (contents, components) = match TypeId(id).numeric() {
            Some(numeric) => (Contents::of(numeric), numeric.components() as u32),
            None if id < FIRST_IMAGE => (Contents::SAMPLER, 1),
            None if id < TypeId::ATOMIC_UINT.0 => (Contents::IMAGE, 1),
            None => (Contents::ATOMIC_COUNTER, 1),
        };
        table[id as usize] = Facts { contents, components, ..none };
        id += 1;
    }
    table
};

/// The arrays, structs and Metal types of one shader. A type comes after those that it holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Types {
    pub(crate) interned: Vec<(Type, Facts)>,
    pub(crate) ids: HashMap<Type, TypeId>,
    pub(crate) structs: Arena<Struct>,
}

impl Types {
    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        match id.0.checked_sub(FIRST_INTERNED) {
            Some(index) => self.interned[index as usize].0,
            None if let Some(numeric) = id.numeric() => Type::Basic(BasicType::Numeric(numeric)),
            None => Self::other_keyword(id),
        }
    }

    /// It stands apart so that [`Self::get`] stays small enough to inline.
    #[inline(never)]
    fn other_keyword(id: TypeId) -> Type {
        id.as_basic().map_or(Type::Error, Type::Basic)
    }

    /// With room for the types that lowering adds to most shaders.
    pub(crate) fn with_room() -> Self {
        Self {
            interned: Vec::with_capacity(16),
            ids: HashMap::new(),
            structs: Arena::with_capacity(8),
        }
    }

    pub fn array(&mut self, element: TypeId, length: Length) -> TypeId {
        let mut facts = self.facts(element);
        facts.contents |= Contents::ARRAY;
        facts.depth += 1;
        match length {
            Length::Fixed(length) => facts.components = facts.components.saturating_mul(length),
            Length::Unsized => facts.contents |= Contents::UNSIZED_ARRAY,
        }
        self.intern(Type::Array(element, length), facts)
    }

    pub fn add_struct(&mut self, definition: Struct) -> TypeId {
        let mut facts =
            Facts { contents: Contents::STRUCT, components: 0, struct_depth: 1, depth: 1 };
        for field in &definition.fields {
            let inner = self.facts(field.ty);
            facts.contents |= inner.contents;
            facts.components = facts.components.saturating_add(inner.components);
            facts.struct_depth = facts.struct_depth.max(inner.struct_depth + 1);
            facts.depth = facts.depth.max(inner.depth + 1);
        }
        let id = self.structs.add(definition);
        self.push(Type::Struct(id), facts)
    }

    pub fn metal(&mut self, ty: MetalType) -> TypeId {
        self.intern(Type::Metal(ty), Facts { components: 1, ..Facts::default() })
    }

    fn intern(&mut self, ty: Type, facts: Facts) -> TypeId {
        self.ids.get(&ty).copied().unwrap_or_else(|| {
            let id = self.push(ty, facts);
            self.ids.insert(ty, id);
            id
        })
    }

    fn push(&mut self, ty: Type, facts: Facts) -> TypeId {
        self.interned.push((ty, facts));
        TypeId(FIRST_INTERNED + self.interned.len() as u32 - 1)
    }

    #[inline]
    fn facts(&self, id: TypeId) -> Facts {
        if let Some(index) = id.0.checked_sub(FIRST_INTERNED) {
            return self.interned[index as usize].1;
        }
        KEYWORD_FACTS[id.0 as usize]
    }

    #[inline]
    pub fn contents(&self, id: TypeId) -> Contents {
        self.facts(id).contents
    }

    /// The number of scalars and opaque handles in a value, saturating.
    #[inline]
    pub fn components(&self, id: TypeId) -> u32 {
        self.facts(id).components
    }

    /// How many structs are nested in the type, itself included.
    pub fn struct_depth(&self, id: TypeId) -> u32 {
        self.facts(id).struct_depth.into()
    }

    /// How many structs and array dimensions lie between the type and its deepest part.
    pub fn depth(&self, id: TypeId) -> usize {
        self.facts(id).depth.into()
    }

    #[inline]
    fn interned(&self, id: TypeId) -> Option<&Type> {
        id.0.checked_sub(FIRST_INTERNED).map(|index| &self.interned[index as usize].0)
    }

    #[inline]
    pub fn as_array(&self, id: TypeId) -> Option<(TypeId, Length)> {
        match *self.interned(id)? {
            Type::Array(element, length) => Some((element, length)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_struct(&self, id: TypeId) -> Option<&Struct> {
        match *self.interned(id)? {
            Type::Struct(id) => Some(&self.structs[id]),
            _ => None,
        }
    }

    /// The type without any of its array dimensions.
    #[inline]
    pub fn innermost(&self, mut id: TypeId) -> TypeId {
        while let Some((element, _)) = self.as_array(id) {
            id = element;
        }
        id
    }

    /// The type and number of what `[]` selects: array elements, columns or components.
    pub fn elements(&self, id: TypeId) -> Option<(TypeId, Length)> {
        let (element, count) = match self.get(id) {
            Type::Array(element, length) => return Some((element, length)),
            Type::Metal(MetalType::BareArray(element, _) | MetalType::Pointer(_, element)) => {
                return Some((element, Length::Unsized));
            }
            Type::Basic(BasicType::Numeric(n)) if n.is_matrix() => (n.column(), n.columns),
            Type::Basic(BasicType::Numeric(n)) | Type::Metal(MetalType::Packed(n))
                if n.is_vector() =>
            {
                (Numeric::vector(n.scalar, 1), n.rows)
            }
            _ => return None,
        };
        Some((TypeId::of(element), Length::Fixed(count.into())))
    }

    pub fn struct_ids(&self) -> impl Iterator<Item = StructId> + use<> {
        self.structs.ids()
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

/// What [`Types`] knows of a struct's contents and size stays as it was when it was added.
impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}
