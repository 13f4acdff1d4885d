//! The parts of the tree that only lowering adds: Metal's types, functions and attributes.

use bevel_builtins::{Dimension, Numeric, Scalar};

use crate::{
    DepthLayout, Features, Id, Interpolation, Name, Sampling, Support, TypeId, VariableId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    Thread,
    Constant,
    Device(Device),
    Threadgroup,
}

impl AddressSpace {
    /// Device memory with no qualifier.
    pub const DEVICE: Self = Self::Device(Device { is_const: false, is_volatile: false });
}

/// The qualifiers of a reference or pointer to device memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Device {
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Sample,
    Read,
    Write,
    ReadWrite,
}

/// A type that GLSL does not have.
///
/// GLSL's sampler types survive lowering: each is printed as a struct of a `texture` and a
/// `sampler`, or of the texture alone if it can only be fetched from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MetalType {
    Packed(Numeric),
    /// This many unused bytes.
    Padding(u32),
    /// A C array, where `metal::array` is not allowed.
    BareArray(TypeId, u32),
    Pointer(AddressSpace, TypeId),
    Texture {
        dimension: Dimension,
        texel: Scalar,
        depth: bool,
        access: Access,
    },
    Interpolant {
        value: TypeId,
        perspective: bool,
    },
    SparseColor(TypeId),
    /// A type that is spelled `metal::` and this, such as `sampler` or `gradientcube`.
    Library(&'static str),
}

impl MetalType {
    /// The type that this one is made from.
    pub const fn inner(self) -> Option<TypeId> {
        match self {
            Self::BareArray(inner, _) | Self::Pointer(_, inner) => Some(inner),
            _ => None,
        }
    }
}

pub type IntrinsicId = Id<Intrinsic>;

/// The callee of an [`ExprKind::Metal`](crate::ExprKind::Metal).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    pub form: Form,
    /// `WRITES` and `READS`, as they apply.
    pub effects: Features,
}

/// How an intrinsic is written, with operands `a` and `b` and the expression's type `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `metal::name(a, b)`
    Function(&'static str),
    /// `a.name(b)`
    Method(&'static str),
    /// `a.name`
    Member(&'static str),
    /// `metal::name`
    Value(&'static str),
    /// `as_type<T>(a)`
    BitCast,
    /// `&a`
    AddressOf,
    /// `*a`
    Dereference,
    /// `reinterpret_cast<T>(&a)`, and `+ b` if there is one.
    AddressAs,
    /// `name(a, b)`, for a function that the printer writes out once if it is used.
    Support(Support),
}

/// How a parameter or member of an entry point's interface meets the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub attribute: Attribute,
    /// The function constant that must be true for it to exist.
    pub guard: Option<VariableId>,
}

impl From<Attribute> for Binding {
    fn from(attribute: Attribute) -> Self {
        Self { attribute, guard: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// One without arguments, such as `stage_in` or `vertex_id`.
    Plain(&'static str),
    Position {
        invariant: bool,
    },
    Depth(DepthLayout),
    VertexAttribute(u32),
    Varying {
        name: Name,
        interpolation: Interpolation,
        sampling: Sampling,
    },
    Color {
        location: u32,
        index: Option<u32>,
    },
    Buffer(u32),
    Texture(u32),
    Sampler(u32),
    FunctionConstant(u32),
}
