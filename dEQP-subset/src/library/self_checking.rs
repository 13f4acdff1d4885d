//! Reads a self-checking shader, and gives it the inputs that it expects.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bevel::Spec;
use metal_sim::run::{
    Attribute, ByteBuf, Compare, Draw, Filter, Format, Framebuffer, Job, Place, Sampler, Shape,
    Texture,
};

use super::case::{Case, Requirement, SelfChecking, Shaders};
use super::trial::{Expected, Trial};
use crate::glsl::{SamplerType, Scalar, Type};
use crate::interface::{Block, Interface, Variable};

const SIZE: u32 = 4;
const BLOCK_WORDS: u16 = 256;

/// One counter-clockwise triangle that covers the target.
const POSITIONS: [f32; 12] = [-1.0, -1.0, 0.0, 1.0, 3.0, -1.0, 0.0, 1.0, -1.0, 3.0, 0.0, 1.0];

impl SelfChecking {
    /// Reads a `.frag` file, with the `.vert` file beside it if there is one.
    pub fn read(path: &Path, name: String) -> Result<Case> {
        let text = |path: &Path| {
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let (fragment, vertex_path) = (text(path)?, path.with_extension("vert"));
        let vertex =
            if vertex_path.exists() { text(&vertex_path)? } else { plain_vertex_shader(&fragment) };
        let directive = |prefix: &str| {
            fragment.lines().find_map(|line| line.strip_prefix(prefix)).map(str::trim)
        };
        let spec = directive("// spec:")
            .map_or(Ok(Spec::Gles), str::parse)
            .context(path.display().to_string())?;
        let discards_first_column = directive("// discards:") == Some("column 0");
        let requirements = directive("// mesa:")
            .map(|why| Requirement::NotMesa(why.to_owned()))
            .into_iter()
            .collect();
        let shaders = Shaders::SelfChecking(Self { vertex, fragment, spec, discards_first_column });
        Ok(Case { requirements, shaders, ..Case::new(name) })
    }

    pub(super) fn trial(&self, interface: &Interface) -> Trial {
        let target = Framebuffer { width: SIZE, height: SIZE, ..Framebuffer::default() };
        let attributes = interface.attributes.iter().filter_map(attribute).collect();
        let job = Job {
            blocks: counting_buffers(&interface.blocks),
            storage_blocks: counting_buffers(&interface.storage_blocks),
            textures: interface.uniforms.iter().flat_map(textures).collect(),
            images: interface.uniforms.iter().flat_map(images).collect(),
            ..Draw { attributes, target, ..Draw::default() }.into()
        };
        Trial {
            job,
            expected: Expected::Green { discards_first_column: self.discards_first_column },
        }
    }
}

fn plain_vertex_shader(fragment: &str) -> String {
    let version = fragment.lines().find(|line| line.contains("#version")).unwrap_or("#version 100");
    let qualifier = if version.contains("100") { "attribute" } else { "in" };
    format!("{version}\n{qualifier} vec4 position;\nvoid main() {{ gl_Position = position; }}\n")
}

/// `position` covers the target. The components of any other attribute count from 0 in each vertex.
fn attribute(input: &Variable) -> Option<(String, Attribute)> {
    let ty = Type::from_gl(input.gl_type)?;
    let counting: Vec<u32> =
        (0..ty.components()).map(|index| ty.scalar.encode(index as f64)).collect();
    let attribute = match input.name.as_str() {
        "position" => Attribute::floats(4, &POSITIONS),
        _ => Attribute { components: ty.rows as u32, words: counting.repeat(3), divisor: 0 },
    };
    Some((input.name.clone(), attribute))
}

/// Each word of a block is the float that equals its position.
fn counting_buffers<C: FromIterator<(String, ByteBuf)>>(blocks: &[Block]) -> C {
    let bytes: Vec<u8> = (0..BLOCK_WORDS).flat_map(|word| f32::from(word).to_le_bytes()).collect();
    blocks.iter().map(|block| (block.name.clone(), bytes.clone().into())).collect()
}

/// Each texel is `(x, y, z, level)`. A depth is `x / 4`, and is compared with `<=`.
fn textures(uniform: &Variable) -> Vec<(String, (Texture, Sampler))> {
    let Some(ty) = SamplerType::from_gl(uniform.gl_type) else { return Vec::new() };
    let (size, levels) = ty.extent([SIZE; 3]);
    let texel = |at: Place| match ty.shadow {
        true => [Scalar::Float.encode(f64::from(at.x) / f64::from(SIZE)); 4],
        false => [at.x, at.y, at.z, at.level].map(|number| ty.scalar.encode(number.into())),
    };
    let texture = Texture::from_fn(ty.shape, ty.format(), size, levels, texel);
    let compare = ty.shadow.then_some(Compare::LessEqual);
    let sampler = Sampler { mip: Some(Filter::Nearest), compare, ..Sampler::default() };
    uniform.element_names().into_iter().map(|name| (name, (texture.clone(), sampler))).collect()
}

/// An `image2D` of any scalar type is zero, in the format with one channel.
fn images(uniform: &Variable) -> Vec<(String, Texture)> {
    let format = match uniform.gl_type {
        glow::IMAGE_2D => Format::R32F,
        glow::INT_IMAGE_2D => Format::R32I,
        glow::UNSIGNED_INT_IMAGE_2D => Format::R32Ui,
        _ => return Vec::new(),
    };
    let zero = Texture::from_fn(Shape::D2, format, [SIZE, SIZE, 1], 1, |_| [0; 4]);
    uniform.element_names().into_iter().map(|name| (name, zero.clone())).collect()
}
