//! Whole draws and dispatches, compared with Mesa, or with computed values where Mesa cannot serve.

mod argument_buffers;
mod atomics;
mod blending;
mod clipping;
mod compare;
mod culling;
mod draw_state;
mod feedback;
mod half;
mod helpers;
mod interpolation;
mod kernels;
mod layouts;
mod lean;
mod members;
mod memory;
mod multiview;
mod outputs;
mod packing;
mod pixel_local;
mod safety;
mod scene;
mod shadows;
mod spellings;
mod stages;
mod state;
mod vulkan;

use metal_sim::run::{
    Attribute, ByteBuf, Compare, DepthAttachment, Draw, Framebuffer, Job, Output, Vertices, Work,
};

use self::scene::Scene;

const WIDTH: u32 = 10;
const HEIGHT: u32 = 8;

/// Passes `position` on, and gives `value` to the fragment shader as `v`.
const PLAIN_VERTEX: &str = "in vec4 position, value; out vec4 v;
    void main() { gl_Position = position; v = value; }";

/// A shader with full default precisions.
fn source(version: u32, extensions: &[&str], text: &str) -> String {
    let profile = if version == 100 { "" } else { " es" };
    let extensions: String =
        extensions.iter().map(|name| format!("#extension GL_{name} : require\n")).collect();
    format!(
        "#version {version}{profile}\n{extensions}precision highp float;\nprecision highp int;\n{text}\n"
    )
}

fn draw_of(positions: &[[f32; 4]]) -> Draw {
    let values: Vec<f32> =
        (0..4 * positions.len()).map(|index| (index * index % 23) as f32 / 4.0 - 2.0).collect();
    let attributes = [("position", positions.as_flattened()), ("value", &values)];
    Draw {
        attributes: attributes
            .map(|(name, values)| (name.to_owned(), Attribute::floats(4, values)))
            .into(),
        vertices: Vertices::Range { first: 0, count: positions.len() as u32 },
        target: Framebuffer { width: WIDTH, height: HEIGHT, ..Framebuffer::default() },
        ..Draw::default()
    }
}

/// Two overlapping triangles in perspective, wound opposite ways, with no symmetry to hide a flip.
fn triangles() -> Draw {
    draw_of(&[
        [-0.93, -0.81, -0.6, 1.0],
        [1.71, -1.13, 0.9, 2.0],
        [-0.47, 1.39, 0.3, 1.5],
        [0.11, -0.29, 0.5, 1.0],
        [-0.35, 1.07, -0.7, 1.25],
        [1.61, 1.17, 0.2, 1.75],
    ])
}

fn full_screen() -> Draw {
    draw_of(&[[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]])
}

fn with_samples(samples: u32, mut draw: Draw) -> Draw {
    draw.target.samples = samples;
    draw
}

fn with_depth(test: Compare, clear: f32, mut draw: Draw) -> Draw {
    draw.target.depth = Some(DepthAttachment { clear, test });
    draw
}

fn dispatch(groups: [u32; 3]) -> Job {
    Job { work: Work::Dispatch(groups), ..Job::default() }
}

fn with_uniform(name: &str, words: &[u32], job: impl Into<Job>) -> Job {
    let mut job = job.into();
    job.uniforms.insert(name.to_owned(), words.to_vec());
    job
}

fn with_storage(name: &str, words: &[u32], job: impl Into<Job>) -> Job {
    let mut job = job.into();
    job.storage_blocks.insert(name.to_owned(), bytes(words));
    job
}

fn bytes(words: &[u32]) -> ByteBuf {
    words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>().into()
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn stored(output: &Output, block: &str) -> Vec<u32> {
    words(&output.storage_blocks[block])
}
