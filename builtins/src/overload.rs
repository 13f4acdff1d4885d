//! One concrete signature of a built-in function.

use std::fmt;

use crate::{Availability, BasicType, BuiltinFunction, Dialect, Numeric, Precision, Scalar};

/// The type of an argument, as far as built-in functions care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArgumentType {
    Basic(BasicType),
    /// `ivec2[4]`.
    Offsets,
    /// A struct or any other array, which no built-in takes.
    Other,
}

impl ArgumentType {
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::Basic(BasicType::Numeric(Numeric::vector(scalar, size)))
    }
}

/// What a parameter asks of its argument besides a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Value,
    Out,
    /// A buffer or shared variable, or a part of one.
    AtomicMemory,
    /// A shader input, or an element of one.
    Interpolant,
    /// A constant within the limits on texel offsets.
    TexelOffset,
    /// A constant, before ES 3.20 and without `gpu_shader5`.
    GatherOffset,
    /// A constant.
    GatherOffsets,
    /// A constant from 0 to 3.
    Component,
    /// An image whose memory qualifiers allow this.
    Image {
        reads: bool,
        writes: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub ty: ArgumentType,
    pub role: Role,
}

/// Where the precision of a call's result comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultPrecision {
    /// The result is boolean or void.
    None,
    Fixed(Precision),
    /// The highest among these arguments, given as a bit per position.
    Arguments(u8),
}

/// All that there is to know of an overload that takes numeric values and needs no extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainCall {
    pub function: BuiltinFunction,
    pub result: Numeric,
    pub precision: ResultPrecision,
}

/// The longest signature is that of `sparseTextureGradOffsetClampEXT`.
const MAX_PARAMETERS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overload {
    pub name: &'static str,
    pub function: BuiltinFunction,
    /// That of the function. The types of its parameters have their own.
    pub availability: Availability,
    pub result: BasicType,
    pub precision: ResultPrecision,
    parameters: [Parameter; MAX_PARAMETERS],
    count: u8,
}

impl Overload {
    /// A signature that takes and returns nothing yet.
    pub(crate) const fn new(
        name: &'static str,
        function: BuiltinFunction,
        availability: Availability,
    ) -> Self {
        Self {
            name,
            function,
            availability,
            result: BasicType::Void,
            precision: ResultPrecision::None,
            parameters: [Parameter { ty: ArgumentType::Other, role: Role::Value }; MAX_PARAMETERS],
            count: 0,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, ty: ArgumentType, role: Role) {
        self.parameters[usize::from(self.count)] = Parameter { ty, role };
        self.count += 1;
    }

    #[inline]
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters[..self.count.into()]
    }

    pub(crate) fn takes(&self, arguments: &[ArgumentType]) -> bool {
        self.parameters().iter().map(|parameter| &parameter.ty).eq(arguments)
    }

    /// Whether a shader can call it, which takes the types of its parameters too.
    pub fn is_available(&self, dialect: Dialect) -> bool {
        self.availability.allows(dialect)
            && self.parameters().iter().all(|parameter| match parameter.ty {
                ArgumentType::Basic(ty) => ty.availability().allows(dialect),
                _ => true,
            })
    }
}

impl fmt::Display for ArgumentType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Basic(ty) => ty.fmt(f),
            Self::Offsets => f.write_str("ivec2[4]"),
            Self::Other => f.write_str("struct or array"),
        }
    }
}

impl fmt::Display for Overload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}(", self.result, self.name)?;
        for (position, parameter) in self.parameters().iter().enumerate() {
            let separator = if position == 0 { "" } else { ", " };
            let qualifier = match parameter.role {
                Role::Out => "out ",
                Role::AtomicMemory => "inout ",
                _ => "",
            };
            write!(f, "{separator}{qualifier}{}", parameter.ty)?;
        }
        f.write_str(")")
    }
}
