//! Moves texels to and from Mesa. Shaders do some of it, since
//! OpenGL ES has no call that reads a texture or fills its samples.

use anyhow::{Result, anyhow, ensure};
use glow::HasContext;
use metal_sim::run::{Draw, Encoding, Format, Shape, Texture};

use super::context::{Context, Scratch, bytes_of};
use super::program::{Sources, link};
use super::state::set_state;
use super::texture::{Stored, allocate, fill_level};

/// Texels in the order of [`Texture::places`].
const TEXELS: &str = "#version 320 es
    precision highp float;
    precision highp int;
    layout(std430, binding = 0) buffer Texels { uvec4 texels[]; };
    layout(location = 0) uniform ivec4 extent;
    int place(ivec3 at, int sample_index) {
        return ((at.z * extent.y + at.y) * extent.x + at.x) * extent.w + sample_index;
    }";

const COVER: &str = "#version 320 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

pub fn upload(texture: &Texture, scratch: &mut Scratch) -> Result<Stored> {
    ensure!(texture.non_resident.is_empty(), "Mesa has no sparse textures");
    let stored =
        allocate(texture.shape, texture.format, texture.size, texture.levels.len(), scratch)?;
    for (bytes, level) in texture.levels.iter().zip(0..) {
        ensure!(
            bytes.len() == texture.level_bytes(level),
            "level {level} of a texture has the wrong length"
        );
        match stored.is_multisample() {
            true => fill_samples(&stored, texture, scratch)?,
            false => fill_level(scratch.gl, texture, level, bytes),
        }
    }
    Ok(stored)
}

/// Level 0 of a texture.
pub fn download(stored: &Stored, scratch: &mut Scratch) -> Result<Texture> {
    let mut texture = Texture::from_fn(stored.shape, stored.format, stored.size, 1, |_| [0; 4]);
    if let Some(buffer) = stored.buffer {
        texture.levels[0] = scratch.read_buffer(buffer)?.into();
        return Ok(texture);
    }
    let (gl, [width, height, depth]) = (scratch.gl, stored.size);
    let (sampler, at) = match stored.shape {
        Shape::D2 => ("sampler2D", "at.xy"),
        Shape::D2Multisample => ("sampler2DMS", "at.xy"),
        Shape::D2MultisampleArray => ("sampler2DMSArray", "at"),
        Shape::D3 => ("sampler3D", "at"),
        _ => ("sampler2DArray", "at"),
    };
    let (prefix, to_bits, _) = spelling(stored.format);
    let shader = format!(
        "{TEXELS}
        layout(local_size_x = 8) in;
        uniform highp {prefix}{sampler} source;
        void main() {{
            ivec3 at = ivec3(gl_GlobalInvocationID);
            for (int s = 0; s < extent.w && at.x < extent.x; s++)
                texels[place(at, s)] = {to_bits}(texelFetch(source, {at}, s));
        }}"
    );
    use_helper(gl, Sources::compute(&shader), &texture)?;
    let buffer = scratch.indexed_buffer(
        glow::SHADER_STORAGE_BUFFER,
        0,
        &vec![0; texture.places(0).count() * 16],
    )?;
    bind_for_fetching(stored, scratch)?;
    // SAFETY: see the module's documentation.
    unsafe { gl.dispatch_compute(width.div_ceil(8), height, depth) };
    for (place, texel) in texture.places(0).zip(scratch.read_buffer(buffer)?.as_chunks::<16>().0) {
        let words = texel.as_chunks().0;
        texture.set(place, std::array::from_fn(|channel| u32::from_le_bytes(words[channel])));
    }
    Ok(texture)
}

/// A cube has no `texelFetch`, so its faces are copied to the layers of an array.
fn bind_for_fetching(stored: &Stored, scratch: &mut Scratch) -> Result<()> {
    let gl = scratch.gl;
    // SAFETY: see the module's documentation.
    unsafe {
        gl.memory_barrier(glow::ALL_BARRIER_BITS);
        if let Shape::Cube | Shape::CubeArray = stored.shape {
            let copy = allocate(Shape::D2Array, stored.format, stored.size, 1, scratch)?;
            let ([width, height, depth], from, to) =
                (stored.size.map(u32::cast_signed), stored.target(), copy.target());
            gl.copy_image_sub_data(
                stored.handle,
                from,
                0,
                0,
                0,
                0,
                copy.handle,
                to,
                0,
                0,
                0,
                0,
                width,
                height,
                depth,
            );
        } else {
            gl.bind_texture(stored.target(), Some(stored.handle));
        }
    }
    Ok(())
}

/// Draws the samples of `texture` into `stored`.
fn fill_samples(stored: &Stored, texture: &Texture, scratch: &mut Scratch) -> Result<()> {
    let (gl, [width, height, layers]) = (scratch.gl, stored.size.map(u32::cast_signed));
    let (prefix, _, from_bits) = spelling(stored.format);
    let shader = format!(
        "{TEXELS}
        layout(location = 1) uniform int layer;
        out {prefix}vec4 color;
        void main() {{
            color = {from_bits}(texels[place(ivec3(gl_FragCoord.xy, layer), gl_SampleID)]);
            gl_FragDepth = float(color.x);
        }}"
    );
    use_helper(gl, Sources::draw(COVER, &shader), texture)?;
    let words: Vec<u32> = texture.places(0).flat_map(|place| texture.get(place)).collect();
    scratch.indexed_buffer(glow::SHADER_STORAGE_BUFFER, 0, &bytes_of(&words))?;
    scratch.framebuffer()?;
    scratch.vertex_array()?;
    set_state(gl, &Draw::default());
    gl.set_enabled(glow::DEPTH_TEST, true);
    let attachment =
        if stored.format.is_depth() { glow::DEPTH_ATTACHMENT } else { glow::COLOR_ATTACHMENT0 };
    // SAFETY: see the module's documentation.
    unsafe {
        gl.depth_func(glow::ALWAYS);
        gl.viewport(0, 0, width, height);
        for layer in 0..layers {
            match stored.shape {
                Shape::D2Multisample => {
                    gl.framebuffer_texture(glow::FRAMEBUFFER, attachment, Some(stored.handle), 0)
                }
                _ => gl.framebuffer_texture_layer(
                    glow::FRAMEBUFFER,
                    attachment,
                    Some(stored.handle),
                    0,
                    layer,
                ),
            }
            gl.uniform_1_i32(Some(&glow::NativeUniformLocation(1)), layer);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
    Ok(())
}

/// The prefix of a format's GLSL types, and the functions from its texels to bits and back.
fn spelling(format: Format) -> (&'static str, &'static str, &'static str) {
    match format.encoding() {
        Encoding::Int => ("i", "uvec4", "ivec4"),
        Encoding::Uint => ("u", "uvec4", "uvec4"),
        _ => ("", "floatBitsToUint", "uintBitsToFloat"),
    }
}

fn use_helper(gl: &Context, sources: Sources, texture: &Texture) -> Result<()> {
    let key = sources.compute.or(sources.fragment).unwrap_or_default();
    let mut helpers = gl.helpers.borrow_mut();
    if !helpers.contains_key(key) {
        helpers.insert(key.to_owned(), link(gl, sources).map_err(|refusal| anyhow!("{refusal}"))?);
    }
    let [width, height, depth] = texture.size.map(u32::cast_signed);
    // SAFETY: see the module's documentation.
    unsafe {
        gl.use_program(Some(helpers[key]));
        gl.uniform_4_i32(
            Some(&glow::NativeUniformLocation(0)),
            width,
            height,
            depth,
            texture.samples as i32,
        );
    }
    Ok(())
}
