//! Textures as plain data.

use half::f16;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::compiler::signature::Scalar;

/// Red, green, blue and alpha as a shader sees them: the bits of floats, or integers.
pub type Texel = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
    D2Multisample,
    D2MultisampleArray,
    Buffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Rgba8,
    Rgba8Snorm,
    Rgba16F,
    Rgba32F,
    R32F,
    Rgba8I,
    Rgba16I,
    Rgba32I,
    R32I,
    Rgba8Ui,
    Rgba16Ui,
    Rgba32Ui,
    R32Ui,
    Depth16,
    /// Stored in 32 bits. Apple GPUs lack it, so there the runtime makes it `Depth32F`.
    Depth24,
    Depth32F,
}

/// How one channel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unorm,
    Snorm,
    Float,
    Int,
    Uint,
}

impl Format {
    /// The encoding, the number of channels, and the bytes in each.
    pub fn layout(self) -> (Encoding, usize, usize) {
        match self {
            Self::Rgba8 => (Encoding::Unorm, 4, 1),
            Self::Rgba8Snorm => (Encoding::Snorm, 4, 1),
            Self::Rgba16F => (Encoding::Float, 4, 2),
            Self::Rgba32F => (Encoding::Float, 4, 4),
            Self::R32F | Self::Depth32F => (Encoding::Float, 1, 4),
            Self::Rgba8I => (Encoding::Int, 4, 1),
            Self::Rgba16I => (Encoding::Int, 4, 2),
            Self::Rgba32I => (Encoding::Int, 4, 4),
            Self::R32I => (Encoding::Int, 1, 4),
            Self::Rgba8Ui => (Encoding::Uint, 4, 1),
            Self::Rgba16Ui => (Encoding::Uint, 4, 2),
            Self::Rgba32Ui => (Encoding::Uint, 4, 4),
            Self::R32Ui => (Encoding::Uint, 1, 4),
            Self::Depth16 => (Encoding::Unorm, 1, 2),
            Self::Depth24 => (Encoding::Unorm, 1, 4),
        }
    }

    pub fn encoding(self) -> Encoding {
        self.layout().0
    }

    pub fn is_integer(self) -> bool {
        matches!(self.encoding(), Encoding::Int | Encoding::Uint)
    }

    /// The type that a shader sees.
    pub fn scalar(self) -> Scalar {
        match self.encoding() {
            Encoding::Int => Scalar::Int,
            Encoding::Uint => Scalar::Uint,
            Encoding::Unorm | Encoding::Snorm | Encoding::Float => Scalar::Float,
        }
    }

    pub fn is_depth(self) -> bool {
        matches!(self, Self::Depth16 | Self::Depth24 | Self::Depth32F)
    }

    pub fn texel_bytes(self) -> usize {
        let (_, channels, width) = self.layout();
        channels * width
    }

    /// What zeroed memory reads as: an absent alpha is 1.
    pub fn zero(self) -> Texel {
        match self.layout() {
            (_, 4, _) => [0; 4],
            _ if self.is_integer() => [0, 0, 0, 1],
            _ => [0, 0, 0, 1f32.to_bits()],
        }
    }

    fn decode(self, bytes: &[u8]) -> Texel {
        let (encoding, channels, width) = self.layout();
        let mut texel = self.zero();
        for channel in 0..channels {
            let mut word = [0; 4];
            word[..width].copy_from_slice(&bytes[channel * width..][..width]);
            texel[channel] = encoding.widen(u32::from_le_bytes(word), width);
        }
        texel
    }

    fn encode(self, texel: Texel, bytes: &mut [u8]) {
        let (encoding, channels, width) = self.layout();
        for channel in 0..channels {
            let stored = encoding.narrow(texel[channel], width).to_le_bytes();
            bytes[channel * width..][..width].copy_from_slice(&stored[..width]);
        }
    }
}

impl Encoding {
    fn widen(self, stored: u32, width: usize) -> u32 {
        let unused = 32 - 8 * width;
        let signed = (stored << unused) as i32 >> unused;
        match self {
            Self::Unorm => (stored as f32 / (u32::MAX >> unused) as f32).to_bits(),
            Self::Snorm => (signed as f32 / (i32::MAX >> unused) as f32).max(-1.0).to_bits(),
            Self::Float if width == 2 => f16::from_bits(stored as u16).to_f32().to_bits(),
            Self::Int => signed as u32,
            Self::Float | Self::Uint => stored,
        }
    }

    fn narrow(self, word: u32, width: usize) -> u32 {
        let unused = 32 - 8 * width;
        let scaled =
            |low: f32, most: f32| (f32::from_bits(word).clamp(low, 1.0) * most).round_ties_even();
        match self {
            Self::Unorm => scaled(0.0, (u32::MAX >> unused) as f32) as u32,
            Self::Snorm => scaled(-1.0, (i32::MAX >> unused) as f32) as i32 as u32,
            Self::Float if width == 2 => f16::from_f32(f32::from_bits(word)).to_bits().into(),
            Self::Float => word,
            Self::Int => (word as i32).clamp(i32::MIN >> unused, i32::MAX >> unused) as u32,
            Self::Uint => word.min(u32::MAX >> unused),
        }
    }
}

/// Where a texel is. `z` is the slice, the layer, or for cubes six times the layer plus the face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub x: u32,
    pub y: u32,
    pub z: u32,
    pub level: u32,
    pub sample: u32,
}

impl Place {
    pub fn at(x: u32, y: u32) -> Self {
        Self { x, y, ..Self::default() }
    }
}

/// A box of texels of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub level: u32,
    pub origin: [u32; 3],
    pub size: [u32; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    pub shape: Shape,
    pub format: Format,
    /// Of level 0, counted as [`Place`] counts: a cube has a third size of 6.
    pub size: [u32; 3],
    pub samples: u32,
    /// Each level as `glTexImage3D` takes it, without padding. A texel's samples are adjacent.
    pub levels: Vec<ByteBuf>,
    /// The pages of a sparse texture that have no memory. They read as zero.
    pub non_resident: Vec<Region>,
}

impl Texture {
    /// Fills `levels` levels from `texel`. A multisample shape gets 4 samples.
    pub fn from_fn(
        shape: Shape,
        format: Format,
        size: [u32; 3],
        levels: u32,
        mut texel: impl FnMut(Place) -> Texel,
    ) -> Self {
        let multisample = matches!(shape, Shape::D2Multisample | Shape::D2MultisampleArray);
        let samples = if multisample { 4 } else { 1 };
        let mut texture =
            Self { shape, format, size, samples, levels: Vec::new(), non_resident: Vec::new() };
        for level in 0..levels {
            let mut bytes = vec![0; texture.level_bytes(level)];
            for (place, stored) in texture.places(level).zip(bytes.chunks_mut(format.texel_bytes()))
            {
                format.encode(texel(place), stored);
            }
            texture.levels.push(bytes.into());
        }
        texture
    }

    pub fn level_size(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size;
        let shrink = |size: u32| size.checked_shr(level).unwrap_or(0).max(1);
        [shrink(width), shrink(height), if self.shape == Shape::D3 { shrink(depth) } else { depth }]
    }

    pub fn level_bytes(&self, level: u32) -> usize {
        let [width, height, depth] = self.level_size(level);
        (width * height * depth * self.samples) as usize * self.format.texel_bytes()
    }

    /// Every place of a level, in the order of its bytes.
    pub fn places(&self, level: u32) -> impl Iterator<Item = Place> + use<> {
        let ([width, height, depth], samples) = (self.level_size(level), self.samples);
        (0..width * height * depth * samples).map(move |index| {
            let texel = index / samples;
            let (x, y, z) = (texel % width, texel / width % height, texel / width / height);
            Place { x, y, z, level, sample: index % samples }
        })
    }

    pub fn contains(&self, place: Place) -> bool {
        let [width, height, depth] = self.level_size(place.level);
        (place.level as usize) < self.levels.len()
            && place.x < width
            && place.y < height
            && place.z < depth
            && place.sample < self.samples
    }

    pub fn is_resident(&self, place: Place) -> bool {
        let position = [place.x, place.y, place.z];
        !self.non_resident.iter().any(|hole| {
            let inside =
                |axis: usize| position[axis].wrapping_sub(hole.origin[axis]) < hole.size[axis];
            hole.level == place.level && (0..3).all(inside)
        })
    }

    pub fn get(&self, place: Place) -> Texel {
        self.format.decode(&self.levels[place.level as usize][self.offset(place)..])
    }

    /// The texel, or zero if it is out of range or has no memory; and whether it is resident.
    pub(super) fn read(&self, place: Place) -> (Texel, bool) {
        let resident = self.is_resident(place);
        let stored = resident && self.contains(place);
        (if stored { self.get(place) } else { self.format.zero() }, resident)
    }

    pub fn get_floats(&self, place: Place) -> [f32; 4] {
        self.get(place).map(f32::from_bits)
    }

    pub fn set(&mut self, place: Place, texel: Texel) {
        let offset = self.offset(place);
        self.format.encode(texel, &mut self.levels[place.level as usize][offset..]);
    }

    fn offset(&self, Place { x, y, z, level, sample }: Place) -> usize {
        let [width, height, _] = self.level_size(level);
        (((z * height + y) * width + x) * self.samples + sample) as usize
            * self.format.texel_bytes()
    }
}
