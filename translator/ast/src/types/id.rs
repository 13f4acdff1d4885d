//! The ids of types, and the fixed ones of those that have a keyword.

use bevel_builtins::{BasicType, Dimension, Image, Numeric, Sampler, Scalar, Separate};

/// Equal ids are equal types. Types with a keyword have fixed ids, so they need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(super) u32);

/// The bits of a numeric type's id that count these, from 0. Above them is the scalar.
const COLUMNS: u32 = 0b1100;
const ROWS: u32 = 0b11;

const FIRST_SAMPLER: u32 = Scalar::ALL.len() as u32 * 16;
/// Of each dimension there is one for each numeric texel. Shadow samplers stand where `Bool` would.
const TEXELS: u32 = Scalar::ALL.len() as u32;
const OPAQUE_VARIANTS: u32 = Dimension::ALL.len() as u32 * TEXELS;
const FIRST_TEXTURE: u32 = FIRST_SAMPLER + OPAQUE_VARIANTS;
const FIRST_SUBPASS_INPUT: u32 = FIRST_TEXTURE + OPAQUE_VARIANTS;
const FIRST_LONE_SAMPLER: u32 = FIRST_SUBPASS_INPUT + 8;
pub(super) const FIRST_IMAGE: u32 = FIRST_LONE_SAMPLER + 2;
const FIRST_PIXEL_LOCAL: u32 = FIRST_IMAGE + OPAQUE_VARIANTS;
pub(super) const FIRST_INTERNED: u32 = TypeId::ERROR.0 + 1;

impl TypeId {
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const UINT: Self = Self::vector(Scalar::Uint, 1);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const VEC2: Self = Self::vector(Scalar::Float, 2);
    pub const VEC3: Self = Self::vector(Scalar::Float, 3);
    pub const VEC4: Self = Self::vector(Scalar::Float, 4);
    pub const ATOMIC_UINT: Self = Self(FIRST_PIXEL_LOCAL + 4);
    pub const VOID: Self = Self(Self::ATOMIC_UINT.0 + 1);
    /// The type of something that already drew an error. It draws no more.
    pub const ERROR: Self = Self(Self::VOID.0 + 1);

    /// The numeric types come first, so a short table can hold something for each.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A vector of `size` components, or the scalar if `size` is 1.
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::of(Numeric::vector(scalar, size))
    }

    #[inline]
    pub const fn of(numeric: Numeric) -> Self {
        Self(
            numeric.scalar as u32 * 16 + (numeric.columns as u32 - 1) * 4 + numeric.rows as u32 - 1,
        )
    }

    pub const fn basic(basic: BasicType) -> Self {
        const fn variant(dimension: Dimension, texel: Scalar, shadow: bool) -> u32 {
            dimension as u32 * TEXELS + if shadow { Scalar::Bool as u32 } else { texel as u32 }
        }
        match basic {
            BasicType::Void => Self::VOID,
            BasicType::Numeric(numeric) => Self::of(numeric),
            BasicType::Sampler(s) => Self(FIRST_SAMPLER + variant(s.dimension, s.texel, s.shadow)),
            BasicType::Image(i) => Self(FIRST_IMAGE + variant(i.dimension, i.texel, false)),
            BasicType::AtomicUint => Self::ATOMIC_UINT,
            BasicType::PixelLocal(texel) => Self(FIRST_PIXEL_LOCAL + texel as u32),
            BasicType::Separate(separate) => Self(match separate {
                Separate::Texture { dimension, texel } => {
                    FIRST_TEXTURE + variant(dimension, texel, false)
                }
                Separate::SubpassInput { multisample, texel } => {
                    FIRST_SUBPASS_INPUT + multisample as u32 * 4 + texel as u32
                }
                Separate::Sampler { shadow } => FIRST_LONE_SAMPLER + shadow as u32,
            }),
        }
    }

    #[inline]
    pub const fn numeric(self) -> Option<Numeric> {
        if self.0 >= FIRST_SAMPLER {
            return None;
        }
        let (columns, rows) = (((self.0 & COLUMNS) >> 2) as u8 + 1, (self.0 & ROWS) as u8 + 1);
        Some(Numeric { scalar: Scalar::ALL[self.0 as usize >> 4], columns, rows })
    }

    pub const fn sampler(self) -> Option<Sampler> {
        match self.opaque_variant(FIRST_SAMPLER) {
            Some((dimension, Scalar::Bool)) => {
                Some(Sampler { dimension, texel: Scalar::Float, shadow: true })
            }
            Some((dimension, texel)) => Some(Sampler { dimension, texel, shadow: false }),
            None => None,
        }
    }

    pub const fn image(self) -> Option<Image> {
        match self.opaque_variant(FIRST_IMAGE) {
            Some((dimension, texel)) => Some(Image { dimension, texel }),
            None => None,
        }
    }

    pub const fn separate(self) -> Option<Separate> {
        if let Some((dimension, texel)) = self.opaque_variant(FIRST_TEXTURE) {
            return Some(Separate::Texture { dimension, texel });
        }
        match self.0.wrapping_sub(FIRST_SUBPASS_INPUT) as usize {
            at @ 0..8 => {
                Some(Separate::SubpassInput { multisample: at >= 4, texel: Scalar::ALL[at % 4] })
            }
            at @ 8..10 => Some(Separate::Sampler { shadow: at == 9 }),
            _ => None,
        }
    }

    /// The type of the components, if it is a handle of pixel local storage.
    pub const fn pixel_local(self) -> Option<Scalar> {
        match self.0.wrapping_sub(FIRST_PIXEL_LOCAL) {
            at @ 0..4 => Some(Scalar::ALL[at as usize]),
            _ => None,
        }
    }

    const fn opaque_variant(self, first: u32) -> Option<(Dimension, Scalar)> {
        match self.0.wrapping_sub(first) {
            at @ 0..OPAQUE_VARIANTS => {
                Some((Dimension::ALL[(at / TEXELS) as usize], Scalar::ALL[(at % TEXELS) as usize]))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn as_basic(self) -> Option<BasicType> {
        self.numeric().map(BasicType::Numeric).or_else(|| self.as_other_basic())
    }

    #[inline(never)]
    fn as_other_basic(self) -> Option<BasicType> {
        match self {
            Self::VOID => Some(BasicType::Void),
            Self::ATOMIC_UINT => Some(BasicType::AtomicUint),
            _ => (self.sampler().map(BasicType::Sampler))
                .or_else(|| self.image().map(BasicType::Image))
                .or_else(|| self.separate().map(BasicType::Separate))
                .or_else(|| self.pixel_local().map(BasicType::PixelLocal)),
        }
    }

    /// The component type of a scalar, vector or matrix.
    #[inline]
    pub fn scalar(self) -> Option<Scalar> {
        self.numeric().map(|numeric| numeric.scalar)
    }

    /// Whether it is a scalar, vector or matrix of these components.
    #[inline]
    pub const fn is_made_of(self, scalar: Scalar) -> bool {
        self.0 >> 4 == scalar as u32
    }

    #[inline]
    pub const fn is_scalar(self) -> bool {
        self.0 < FIRST_SAMPLER && self.0 & (COLUMNS | ROWS) == 0
    }

    #[inline]
    pub const fn is_vector(self) -> bool {
        self.0 < FIRST_SAMPLER && self.0 & COLUMNS == 0 && self.0 & ROWS != 0
    }

    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.0 < FIRST_SAMPLER && self.0 & COLUMNS != 0
    }

    #[inline]
    pub const fn is_integer(self) -> bool {
        self.is_made_of(Scalar::Int) || self.is_made_of(Scalar::Uint)
    }

    /// How many components it has, if it is `float` or a vector of them.
    #[inline]
    pub fn floats(self) -> Option<u32> {
        (Self::FLOAT.0..=Self::VEC4.0).contains(&self.0).then(|| self.0 - Self::FLOAT.0 + 1)
    }

    /// The same numeric shape with other components. Other types are left as they are.
    #[must_use]
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.numeric().map_or(self, |numeric| Self::of(numeric.with_scalar(scalar)))
    }
}
