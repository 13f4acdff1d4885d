//! The types that GLSL ES names with a keyword.

use std::fmt;

use crate::Separate;

/// The type of one component. `Half` is Metal's, and appears only after lowering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Half,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    pub const ALL: [Self; 5] = [Self::Float, Self::Half, Self::Int, Self::Uint, Self::Bool];

    pub const fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::Half)
    }

    pub const fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }

    /// The keyword, which GLSL and MSL share.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Half => "half",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Bool => "bool",
        }
    }

    pub const fn prefix(self) -> &'static str {
        match self {
            Self::Float => "",
            Self::Half => "f16",
            Self::Int => "i",
            Self::Uint => "u",
            Self::Bool => "b",
        }
    }
}

/// A scalar, vector or matrix. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Numeric {
    /// A vector of `size` components, or the scalar if `size` is 1.
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self { scalar, columns: 1, rows: size }
    }

    pub const fn matrix(columns: u8, rows: u8) -> Self {
        Self { scalar: Scalar::Float, columns, rows }
    }

    pub const fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub const fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    pub const fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub const fn components(self) -> u8 {
        self.columns * self.rows
    }

    pub const fn column(self) -> Self {
        Self::vector(self.scalar, self.rows)
    }

    pub const fn transposed(self) -> Self {
        Self { scalar: self.scalar, columns: self.rows, rows: self.columns }
    }

    /// The same shape with other components.
    pub const fn with_scalar(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D2,
    D3,
    Cube,
    D2Array,
    CubeArray,
    Buffer,
    D2Multisample,
    D2MultisampleArray,
    External,
}

impl Dimension {
    pub const ALL: [Self; 9] = [
        Self::D2,
        Self::D3,
        Self::Cube,
        Self::D2Array,
        Self::CubeArray,
        Self::Buffer,
        Self::D2Multisample,
        Self::D2MultisampleArray,
        Self::External,
    ];

    /// Whether lookups go through a sampler. Other textures can only be fetched from.
    pub const fn is_sampled(self) -> bool {
        !matches!(self, Self::Buffer | Self::D2Multisample | Self::D2MultisampleArray)
    }

    /// The part of the keyword after `sampler` or `image`.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::D2 => "2D",
            Self::D3 => "3D",
            Self::Cube => "Cube",
            Self::D2Array => "2DArray",
            Self::CubeArray => "CubeArray",
            Self::Buffer => "Buffer",
            Self::D2Multisample => "2DMS",
            Self::D2MultisampleArray => "2DMSArray",
            Self::External => "ExternalOES",
        }
    }
}

/// A sampler type. `texel` is `Float`, `Int` or `Uint`, and `Float` for shadow samplers. Lowering adds `Half`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub dimension: Dimension,
    pub texel: Scalar,
    pub shadow: bool,
}

/// An image type. `texel` is `Float`, `Int` or `Uint`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub dimension: Dimension,
    pub texel: Scalar,
}

/// Any type with a keyword of its own. It displays as that keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BasicType {
    Void,
    Numeric(Numeric),
    Sampler(Sampler),
    Image(Image),
    AtomicUint,
    Separate(Separate),
    /// A handle of a plane of pixel local storage, with the type of its components.
    PixelLocal(Scalar),
}

impl fmt::Display for BasicType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Void => f.write_str("void"),
            Self::Numeric(Numeric { scalar, columns, rows }) => match (columns, rows) {
                (1, 1) => f.write_str(scalar.name()),
                (1, _) => write!(f, "{}vec{rows}", scalar.prefix()),
                _ if columns == rows => write!(f, "{}mat{rows}", scalar.prefix()),
                _ => write!(f, "{}mat{columns}x{rows}", scalar.prefix()),
            },
            Self::Sampler(Sampler { dimension, texel, shadow }) => {
                let shadow = if shadow { "Shadow" } else { "" };
                write!(f, "{}sampler{}{shadow}", texel.prefix(), dimension.suffix())
            }
            Self::Image(Image { dimension, texel }) => {
                write!(f, "{}image{}", texel.prefix(), dimension.suffix())
            }
            Self::AtomicUint => f.write_str("atomic_uint"),
            Self::Separate(separate) => separate.fmt(f),
            Self::PixelLocal(texel) => write!(f, "{}pixelLocalANGLE", texel.prefix()),
        }
    }
}
