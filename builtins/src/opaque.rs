//! Signatures over samplers and images, derived from the traits of the call and the opaque type.

use crate::Dimension::{self, *};
use crate::Scalar::{Float, Int};
use crate::{
    ArgumentType, AtomicOperation, Availability, BasicType, BuiltinFunction, Extension, Image,
    Lookup, Numeric, Overload, Precision, ResultPrecision, Role, Sampler, Stage,
};

/// An argument of a texture lookup, after the sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The position, then the layer, the reference and the divisor where they apply and fit.
    Coordinates,
    Reference,
    Level,
    Sample,
    GradientX,
    GradientY,
    Offset,
    Offsets,
    Clamp,
    Texel,
    Bias,
    Component,
}

impl Operand {
    pub const COUNT: usize = Self::Component as usize + 1;

    /// The trait of every filtered lookup that has this argument.
    pub const fn implied_trait(self) -> Lookup {
        match self {
            Self::Coordinates | Self::Reference | Self::Sample => Lookup::PLAIN,
            Self::Level => Lookup::LEVEL,
            Self::GradientX | Self::GradientY => Lookup::GRADIENT,
            Self::Offset => Lookup::OFFSET,
            Self::Offsets => Lookup::OFFSETS,
            Self::Clamp => Lookup::CLAMP,
            Self::Texel => Lookup::SPARSE,
            Self::Bias => Lookup::BIAS,
            Self::Component => Lookup::COMPONENT,
        }
    }
}

impl Dimension {
    /// The components of a position or gradient, which leaves out the layer.
    pub const fn axes(self) -> u8 {
        match self {
            Buffer => 1,
            D3 | Cube | CubeArray => 3,
            _ => 2,
        }
    }

    pub const fn is_array(self) -> bool {
        matches!(self, D2Array | CubeArray | D2MultisampleArray)
    }

    pub const fn is_cube(self) -> bool {
        matches!(self, Cube | CubeArray)
    }

    pub const fn is_multisample(self) -> bool {
        matches!(self, D2Multisample | D2MultisampleArray)
    }

    /// The components that `textureSize` and `imageSize` return.
    pub const fn size_components(self) -> u8 {
        self.axes() - self.is_cube() as u8 + self.is_array() as u8
    }

    /// The components that name one texel. A cube's third counts faces, through all its layers.
    pub const fn texel_components(self) -> u8 {
        if self.is_cube() { 3 } else { self.size_components() }
    }
}

impl Lookup {
    /// What the arguments after the sampler are, in order.
    #[inline]
    pub fn operands(self, sampler: Sampler) -> impl Iterator<Item = Operand> {
        let dimension = sampler.dimension;
        let fetch = self.has(Self::FETCH);
        [
            (Operand::Coordinates, true),
            (Operand::Reference, self.has_separate_reference(sampler)),
            (Operand::Level, self.has(Self::LEVEL) || fetch && dimension.is_sampled()),
            (Operand::Sample, dimension.is_multisample()),
            (Operand::GradientX, self.has(Self::GRADIENT)),
            (Operand::GradientY, self.has(Self::GRADIENT)),
            (Operand::Offset, self.has(Self::OFFSET)),
            (Operand::Offsets, self.has(Self::OFFSETS)),
            (Operand::Clamp, self.has(Self::CLAMP)),
            (Operand::Texel, self.has(Self::SPARSE)),
            (Operand::Bias, self.has(Self::BIAS)),
            (Operand::Component, self.has(Self::COMPONENT)),
        ]
        .into_iter()
        .filter_map(|(operand, present)| present.then_some(operand))
    }

    const fn has_separate_reference(self, sampler: Sampler) -> bool {
        sampler.shadow && (self.has(Self::GATHER) || matches!(sampler.dimension, CubeArray))
    }

    /// The type of what it looks up.
    pub const fn texel(self, sampler: Sampler) -> Numeric {
        let compared = sampler.shadow && !self.has(Self::GATHER);
        Numeric::vector(sampler.texel, if compared { 1 } else { 4 })
    }

    fn applies_to(self, Sampler { dimension, shadow, .. }: Sampler) -> bool {
        let offset = self.has(Self::OFFSET.with(Self::OFFSETS));
        let fetch = self.has(Self::FETCH);
        match dimension {
            Buffer => self == Self::FETCH,
            D2Multisample | D2MultisampleArray => fetch && !offset,
            External => {
                matches!(self.without(Self::BIAS), Self::PLAIN | Self::PROJECTIVE | Self::FETCH)
            }
            _ if fetch => !shadow && !dimension.is_cube(),
            D2 => true,
            D3 => !self.has(Self::GATHER),
            _ if self.has(Self::PROJECTIVE) => false,
            CubeArray if shadow && self.has(Self::GRADIENT) => false,
            Cube | CubeArray => !offset,
            D2Array => true,
        }
    }

    /// Whether only `EXT_texture_shadow_lod` has this form of a core function.
    fn needs_shadow_lod(self, Sampler { dimension, shadow, .. }: Sampler) -> bool {
        let plain_offset = self == Self::OFFSET && dimension == D2Array;
        shadow
            && (self.has(Self::LEVEL) && dimension != D2
                || self.has(Self::BIAS) && dimension.is_array()
                || plain_offset)
    }

    /// The trait that an optional last argument adds.
    fn optional(self, sampler: Sampler) -> Option<Self> {
        if self.has(Self::GATHER) {
            (!sampler.shadow).then_some(Self::COMPONENT)
        } else {
            self.has_implicit_level().then_some(Self::BIAS)
        }
    }
}

/// Calls `each` with the signatures that a lookup has for one sampler type.
pub(crate) fn lookups(
    name: &'static str,
    traits: Lookup,
    availability: Availability,
    sampler: Sampler,
    each: &mut impl FnMut(Overload),
) {
    let optional = traits.optional(sampler).map(|optional| traits.with(optional));
    for lookup in [traits].into_iter().chain(optional).filter(|lookup| lookup.applies_to(sampler)) {
        let mut availability = availability;
        if lookup.needs_shadow_lod(sampler) {
            if lookup.has(Lookup::SPARSE.with(Lookup::CLAMP)) {
                continue;
            }
            availability = Availability::only_with(&[Extension::ExtTextureShadowLod]);
        }
        if lookup.has(Lookup::BIAS.with(Lookup::CLAMP)) {
            availability = availability.only_in(Stage::Fragment);
        }
        let overload = Overload::new(name, BuiltinFunction::Texture(lookup), availability);
        let embedded = sampler.shadow && !lookup.has_separate_reference(sampler);
        let projective = lookup.has(Lookup::PROJECTIVE);
        let extras = [sampler.dimension.is_array(), embedded, projective].map(u8::from);
        let width = sampler.dimension.axes() + extras.iter().sum::<u8>();
        each(with_operands(overload, lookup, sampler, width));
        if projective && width == 3 {
            each(with_operands(overload, lookup, sampler, 4));
        }
    }
}

fn with_operands(mut overload: Overload, lookup: Lookup, sampler: Sampler, width: u8) -> Overload {
    let vector = ArgumentType::vector;
    let axes = sampler.dimension.axes();
    let position = if lookup.has(Lookup::FETCH) { Int } else { Float };
    let texel = BasicType::Numeric(lookup.texel(sampler));
    overload.push(ArgumentType::Basic(BasicType::Sampler(sampler)), Role::Value);
    lookup.operands(sampler).for_each(|operand| {
        let (ty, role) = match operand {
            Operand::Coordinates => (vector(position, width), Role::Value),
            Operand::Level | Operand::Sample => (vector(position, 1), Role::Value),
            Operand::Reference | Operand::Clamp | Operand::Bias => (vector(Float, 1), Role::Value),
            Operand::GradientX | Operand::GradientY => (vector(Float, axes), Role::Value),
            Operand::Offset if lookup.has(Lookup::GATHER) => (vector(Int, 2), Role::GatherOffset),
            Operand::Offset => (vector(Int, axes), Role::TexelOffset),
            Operand::Offsets => (ArgumentType::Offsets, Role::GatherOffsets),
            Operand::Texel => (ArgumentType::Basic(texel), Role::Out),
            Operand::Component => (vector(Int, 1), Role::Component),
        };
        overload.push(ty, role);
    });
    (overload.result, overload.precision) = if lookup.has(Lookup::SPARSE) {
        highp(Numeric::vector(Int, 1))
    } else {
        (texel, OF_HANDLE)
    };
    overload
}

const OF_HANDLE: ResultPrecision = ResultPrecision::Arguments(1);

const fn highp(ty: Numeric) -> (BasicType, ResultPrecision) {
    (BasicType::Numeric(ty), ResultPrecision::Fixed(Precision::High))
}

pub(crate) fn texture_size(mut overload: Overload, sampler: Sampler) -> Overload {
    overload.push(ArgumentType::Basic(BasicType::Sampler(sampler)), Role::Value);
    if sampler.dimension.is_sampled() {
        overload.push(ArgumentType::vector(Int, 1), Role::Value);
    }
    let size = Numeric::vector(Int, sampler.dimension.size_components());
    (overload.result, overload.precision) = highp(size);
    overload
}

/// The signature that an image function has for one image type, if any.
pub(crate) fn image_function(mut overload: Overload, image: Image) -> Option<Overload> {
    use BuiltinFunction::{ImageAtomic, ImageLoad, ImageSize, ImageStore, SparseImageLoad};
    let Image { dimension, texel } = image;
    let function = overload.function;
    let role = Role::Image {
        reads: !matches!(function, ImageSize | ImageStore),
        writes: function.writes_memory(),
    };
    overload.push(ArgumentType::Basic(BasicType::Image(image)), role);
    if function != ImageSize {
        overload.push(ArgumentType::vector(Int, dimension.texel_components()), Role::Value);
    }
    (overload.result, overload.precision) = match function {
        ImageLoad => (BasicType::Numeric(Numeric::vector(texel, 4)), OF_HANDLE),
        ImageStore => {
            overload.push(ArgumentType::vector(texel, 4), Role::Value);
            (BasicType::Void, ResultPrecision::None)
        }
        SparseImageLoad if dimension != Buffer => {
            overload.push(ArgumentType::vector(texel, 4), Role::Out);
            highp(Numeric::vector(Int, 1))
        }
        ImageAtomic(operation) if texel != Float || operation == AtomicOperation::Exchange => {
            for _ in 0..=u8::from(operation == AtomicOperation::CompareSwap) {
                overload.push(ArgumentType::vector(texel, 1), Role::Value);
            }
            highp(Numeric::vector(texel, 1))
        }
        ImageSize => highp(Numeric::vector(Int, dimension.size_components())),
        _ => return None,
    };
    Some(overload)
}
