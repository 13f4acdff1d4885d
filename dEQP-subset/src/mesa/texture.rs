//! Makes GL textures from the job's, and sets how they are sampled.

use anyhow::Result;
use glow::{HasContext, PixelUnpackData};
use metal_sim::run::{Compare, Filter, Format, Sampler, Shape, Texture, Wrap};

use super::context::{Context, Scratch};

/// A texture that Mesa holds.
pub struct Stored {
    pub handle: glow::Texture,
    pub shape: Shape,
    pub format: Format,
    pub size: [u32; 3],
    /// The memory of a buffer texture.
    pub buffer: Option<glow::Buffer>,
}

pub struct GlFormat {
    pub internal: u32,
    channels: u32,
    component: u32,
}

pub fn gl_format(format: Format) -> GlFormat {
    let (internal, channels, component) = match format {
        Format::Rgba8 => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
        Format::Rgba8Snorm => (glow::RGBA8_SNORM, glow::RGBA, glow::BYTE),
        Format::Rgba16F => (glow::RGBA16F, glow::RGBA, glow::HALF_FLOAT),
        Format::Rgba32F => (glow::RGBA32F, glow::RGBA, glow::FLOAT),
        Format::R32F => (glow::R32F, glow::RED, glow::FLOAT),
        Format::Rgba8I => (glow::RGBA8I, glow::RGBA_INTEGER, glow::BYTE),
        Format::Rgba16I => (glow::RGBA16I, glow::RGBA_INTEGER, glow::SHORT),
        Format::Rgba32I => (glow::RGBA32I, glow::RGBA_INTEGER, glow::INT),
        Format::R32I => (glow::R32I, glow::RED_INTEGER, glow::INT),
        Format::Rgba8Ui => (glow::RGBA8UI, glow::RGBA_INTEGER, glow::UNSIGNED_BYTE),
        Format::Rgba16Ui => (glow::RGBA16UI, glow::RGBA_INTEGER, glow::UNSIGNED_SHORT),
        Format::Rgba32Ui => (glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT),
        Format::R32Ui => (glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT),
        Format::Depth16 => (glow::DEPTH_COMPONENT16, glow::DEPTH_COMPONENT, glow::UNSIGNED_SHORT),
        Format::Depth24 => (glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT),
        Format::Depth32F => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT),
    };
    GlFormat { internal, channels, component }
}

pub fn gl_compare(compare: Compare) -> u32 {
    match compare {
        Compare::Never => glow::NEVER,
        Compare::Less => glow::LESS,
        Compare::Equal => glow::EQUAL,
        Compare::LessEqual => glow::LEQUAL,
        Compare::Greater => glow::GREATER,
        Compare::NotEqual => glow::NOTEQUAL,
        Compare::GreaterEqual => glow::GEQUAL,
        Compare::Always => glow::ALWAYS,
    }
}

fn gl_target(shape: Shape) -> u32 {
    match shape {
        Shape::D2 => glow::TEXTURE_2D,
        Shape::D2Array => glow::TEXTURE_2D_ARRAY,
        Shape::D3 => glow::TEXTURE_3D,
        Shape::Cube => glow::TEXTURE_CUBE_MAP,
        Shape::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
        Shape::D2Multisample => glow::TEXTURE_2D_MULTISAMPLE,
        Shape::D2MultisampleArray => glow::TEXTURE_2D_MULTISAMPLE_ARRAY,
        Shape::Buffer => glow::TEXTURE_BUFFER,
    }
}

/// Makes a texture without contents, and leaves it bound.
pub fn allocate(
    shape: Shape,
    format: Format,
    size: [u32; 3],
    levels: usize,
    scratch: &mut Scratch,
) -> Result<Stored> {
    let (gl, target, internal) = (scratch.gl, gl_target(shape), gl_format(format).internal);
    let mut stored = Stored { handle: scratch.texture(target)?, shape, format, size, buffer: None };
    let ([width, height, depth], levels) = (size.map(u32::cast_signed), levels as i32);
    // SAFETY: see the module's documentation.
    unsafe {
        match shape {
            Shape::D2 | Shape::Cube => gl.tex_storage_2d(target, levels, internal, width, height),
            Shape::D2Array | Shape::D3 | Shape::CubeArray => {
                gl.tex_storage_3d(target, levels, internal, width, height, depth);
            }
            Shape::D2Multisample => {
                gl.tex_storage_2d_multisample(target, 4, internal, width, height, true)
            }
            Shape::D2MultisampleArray => {
                (gl.extra.storage_3d_multisample)(target, 4, internal, width, height, depth, 1)
            }
            Shape::Buffer => {
                stored.buffer = Some(
                    scratch.buffer(target, &vec![0; size[0] as usize * format.texel_bytes()])?,
                );
                gl.tex_buffer(target, internal, stored.buffer);
            }
        }
    }
    stored.set_sampler(gl, &Sampler::default());
    Ok(stored)
}

pub fn fill_level(gl: &Context, texture: &Texture, level: u32, bytes: &[u8]) {
    let (target, GlFormat { channels, component, .. }) =
        (gl_target(texture.shape), gl_format(texture.format));
    let ([width, height, depth], level) =
        (texture.level_size(level).map(u32::cast_signed), level as i32);
    let pixels = |bytes| PixelUnpackData::Slice(Some(bytes));
    // SAFETY: the caller checked the length of `bytes`.
    unsafe {
        let fill_2d = |target, bytes| {
            gl.tex_sub_image_2d(
                target,
                level,
                0,
                0,
                width,
                height,
                channels,
                component,
                pixels(bytes),
            )
        };
        match texture.shape {
            Shape::Buffer => gl.buffer_sub_data_u8_slice(target, 0, bytes),
            Shape::D2 => fill_2d(target, bytes),
            Shape::Cube => (glow::TEXTURE_CUBE_MAP_POSITIVE_X..)
                .zip(bytes.chunks(bytes.len() / 6))
                .for_each(|(face, bytes)| fill_2d(face, bytes)),
            _ => gl.tex_sub_image_3d(
                target,
                level,
                0,
                0,
                0,
                width,
                height,
                depth,
                channels,
                component,
                pixels(bytes),
            ),
        }
    }
}

impl Stored {
    pub fn target(&self) -> u32 {
        gl_target(self.shape)
    }

    pub fn is_multisample(&self) -> bool {
        matches!(self.shape, Shape::D2Multisample | Shape::D2MultisampleArray)
    }

    pub fn set_sampler(&self, gl: &Context, sampler: &Sampler) {
        if self.is_multisample() || self.shape == Shape::Buffer {
            return;
        }
        let [wrap_s, wrap_t, wrap_r] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::MirroredRepeat => glow::MIRRORED_REPEAT,
            Wrap::ClampToEdge => glow::CLAMP_TO_EDGE,
        });
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, gl_filter(sampler.min, sampler.mip)),
            (glow::TEXTURE_MAG_FILTER, gl_filter(sampler.mag, None)),
            (glow::TEXTURE_WRAP_S, wrap_s),
            (glow::TEXTURE_WRAP_T, wrap_t),
            (glow::TEXTURE_WRAP_R, wrap_r),
            (
                glow::TEXTURE_COMPARE_MODE,
                sampler.compare.map_or(glow::NONE, |_| glow::COMPARE_REF_TO_TEXTURE),
            ),
            (glow::TEXTURE_COMPARE_FUNC, sampler.compare.map_or(glow::LEQUAL, gl_compare)),
        ];
        // SAFETY: see the module's documentation.
        unsafe {
            gl.bind_texture(self.target(), Some(self.handle));
            for (name, value) in parameters {
                gl.tex_parameter_i32(self.target(), name, value as i32);
            }
        }
    }
}

fn gl_filter(filter: Filter, mip: Option<Filter>) -> u32 {
    match (filter, mip) {
        (Filter::Nearest, None) => glow::NEAREST,
        (Filter::Linear, None) => glow::LINEAR,
        (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    }
}
