//! GLSL's types, as the harness needs them to make and show values.

use std::fmt;

use metal_sim::run::{Format, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    /// The four bytes that GL stores for `value`.
    pub fn encode(self, value: f64) -> u32 {
        match self {
            Self::Float => (value as f32).to_bits(),
            Self::Int | Self::Uint | Self::Bool => value as i64 as u32,
        }
    }

    pub fn decode(self, word: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(word).into(),
            Self::Int => word.cast_signed().into(),
            Self::Uint | Self::Bool => word.into(),
        }
    }

    /// Four channels of this scalar.
    pub fn format(self) -> Format {
        match self {
            Self::Float => Format::Rgba32F,
            Self::Int => Format::Rgba32I,
            Self::Uint | Self::Bool => Format::Rgba32Ui,
        }
    }

    fn show(self, value: f64) -> String {
        match self {
            Self::Float => format!("{:?}", value as f32),
            Self::Int | Self::Uint => value.to_string(),
            Self::Bool => (value != 0.0).to_string(),
        }
    }
}

/// A scalar is one column of one row, and a vector one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
}

const TYPES: [(&str, u32, Type); 25] = {
    use Scalar::{Bool, Float, Int, Uint};
    [
        ("float", glow::FLOAT, Type::vector(Float, 1)),
        ("vec2", glow::FLOAT_VEC2, Type::vector(Float, 2)),
        ("vec3", glow::FLOAT_VEC3, Type::vector(Float, 3)),
        ("vec4", glow::FLOAT_VEC4, Type::vector(Float, 4)),
        ("int", glow::INT, Type::vector(Int, 1)),
        ("ivec2", glow::INT_VEC2, Type::vector(Int, 2)),
        ("ivec3", glow::INT_VEC3, Type::vector(Int, 3)),
        ("ivec4", glow::INT_VEC4, Type::vector(Int, 4)),
        ("uint", glow::UNSIGNED_INT, Type::vector(Uint, 1)),
        ("uvec2", glow::UNSIGNED_INT_VEC2, Type::vector(Uint, 2)),
        ("uvec3", glow::UNSIGNED_INT_VEC3, Type::vector(Uint, 3)),
        ("uvec4", glow::UNSIGNED_INT_VEC4, Type::vector(Uint, 4)),
        ("bool", glow::BOOL, Type::vector(Bool, 1)),
        ("bvec2", glow::BOOL_VEC2, Type::vector(Bool, 2)),
        ("bvec3", glow::BOOL_VEC3, Type::vector(Bool, 3)),
        ("bvec4", glow::BOOL_VEC4, Type::vector(Bool, 4)),
        ("mat2", glow::FLOAT_MAT2, Type::matrix(2, 2)),
        ("mat2x3", glow::FLOAT_MAT2x3, Type::matrix(2, 3)),
        ("mat2x4", glow::FLOAT_MAT2x4, Type::matrix(2, 4)),
        ("mat3x2", glow::FLOAT_MAT3x2, Type::matrix(3, 2)),
        ("mat3", glow::FLOAT_MAT3, Type::matrix(3, 3)),
        ("mat3x4", glow::FLOAT_MAT3x4, Type::matrix(3, 4)),
        ("mat4x2", glow::FLOAT_MAT4x2, Type::matrix(4, 2)),
        ("mat4x3", glow::FLOAT_MAT4x3, Type::matrix(4, 3)),
        ("mat4", glow::FLOAT_MAT4, Type::matrix(4, 4)),
    ]
};

impl Type {
    pub const fn vector(scalar: Scalar, rows: usize) -> Self {
        Self { scalar, columns: 1, rows }
    }

    const fn matrix(columns: usize, rows: usize) -> Self {
        Self { scalar: Scalar::Float, columns, rows }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        TYPES.iter().find(|entry| entry.0 == name).map(|entry| entry.2)
    }

    /// `None` for samplers, images and atomic counters.
    pub fn from_gl(gl_type: u32) -> Option<Self> {
        TYPES.iter().find(|entry| entry.1 == gl_type).map(|entry| entry.2)
    }

    pub fn components(self) -> usize {
        self.columns * self.rows
    }

    pub fn column(self) -> Self {
        Self::vector(self.scalar, self.rows)
    }

    pub fn with_floats(self) -> Self {
        Self { scalar: Scalar::Float, ..self }
    }

    /// `components` as a GLSL constant.
    pub fn show(self, components: &[f64]) -> String {
        let list =
            components.iter().map(|&value| self.scalar.show(value)).collect::<Vec<_>>().join(", ");
        if self.components() == 1 { list } else { format!("{self}({list})") }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TYPES.iter().find(|entry| entry.2 == *self).ok_or(fmt::Error)?.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SamplerType {
    pub shape: Shape,
    pub scalar: Scalar,
    pub shadow: bool,
}

/// The GL enums of each shape's float, signed and unsigned samplers.
const SAMPLERS: [(Shape, [u32; 3]); 8] = {
    use glow::*;
    [
        (Shape::D2, [SAMPLER_2D, INT_SAMPLER_2D, UNSIGNED_INT_SAMPLER_2D]),
        (Shape::D2Array, [SAMPLER_2D_ARRAY, INT_SAMPLER_2D_ARRAY, UNSIGNED_INT_SAMPLER_2D_ARRAY]),
        (Shape::D3, [SAMPLER_3D, INT_SAMPLER_3D, UNSIGNED_INT_SAMPLER_3D]),
        (Shape::Cube, [SAMPLER_CUBE, INT_SAMPLER_CUBE, UNSIGNED_INT_SAMPLER_CUBE]),
        (
            Shape::CubeArray,
            [
                SAMPLER_CUBE_MAP_ARRAY,
                INT_SAMPLER_CUBE_MAP_ARRAY,
                UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY,
            ],
        ),
        (
            Shape::D2Multisample,
            [
                SAMPLER_2D_MULTISAMPLE,
                INT_SAMPLER_2D_MULTISAMPLE,
                UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE,
            ],
        ),
        (
            Shape::D2MultisampleArray,
            [
                SAMPLER_2D_MULTISAMPLE_ARRAY,
                INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
                UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
            ],
        ),
        (Shape::Buffer, [SAMPLER_BUFFER, INT_SAMPLER_BUFFER, UNSIGNED_INT_SAMPLER_BUFFER]),
    ]
};

/// `GL_SAMPLER_EXTERNAL_OES`, which Metal binds a 2D texture to.
const SAMPLER_EXTERNAL: u32 = 0x8D66;

const SHADOW_SAMPLERS: [(Shape, u32); 4] = [
    (Shape::D2, glow::SAMPLER_2D_SHADOW),
    (Shape::D2Array, glow::SAMPLER_2D_ARRAY_SHADOW),
    (Shape::Cube, glow::SAMPLER_CUBE_SHADOW),
    (Shape::CubeArray, glow::SAMPLER_CUBE_MAP_ARRAY_SHADOW),
];

impl SamplerType {
    pub fn from_gl(gl_type: u32) -> Option<Self> {
        let gl_type = if gl_type == SAMPLER_EXTERNAL { glow::SAMPLER_2D } else { gl_type };
        let color = SAMPLERS.iter().find_map(|&(shape, enums)| {
            let scalar = [Scalar::Float, Scalar::Int, Scalar::Uint]
                [enums.iter().position(|&known| known == gl_type)?];
            Some(Self { shape, scalar, shadow: false })
        });
        color.or_else(|| {
            let &(shape, _) = SHADOW_SAMPLERS.iter().find(|entry| entry.1 == gl_type)?;
            Some(Self { shape, scalar: Scalar::Float, shadow: true })
        })
    }

    /// The format that holds any value of this type exactly.
    pub fn format(self) -> Format {
        if self.shadow { Format::Depth32F } else { self.scalar.format() }
    }

    /// The size and the number of levels of a complete texture of this shape, no larger than `size`.
    pub fn extent(self, [width, height, depth]: [u32; 3]) -> ([u32; 3], u32) {
        let levels = |longest: u32| longest.ilog2() + 1;
        match self.shape {
            Shape::D2 => ([width, height, 1], levels(width.max(height))),
            Shape::D2Array => ([width, height, depth], levels(width.max(height))),
            Shape::D3 => ([width, height, depth], levels(width.max(height).max(depth))),
            Shape::Cube => ([width, width, 6], levels(width)),
            Shape::CubeArray => ([width, width, 6 * depth], levels(width)),
            Shape::D2Multisample => ([width, height, 1], 1),
            Shape::D2MultisampleArray => ([width, height, depth], 1),
            Shape::Buffer => ([width, 1, 1], 1),
        }
    }
}
