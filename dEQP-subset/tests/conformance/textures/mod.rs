//! Texture and image built-ins, proven by compiling and running their MSL.

mod against_mesa;
mod combinations;
mod cube_gradients;
mod images;
mod overloads;
mod shadow;
mod sparse;

use bevel::{CompileOptions, Gpu, LinkOptions, Stage, Translation};
use bevel_builtins::{ArgumentType, BasicType, Dimension, FunctionName, Overload, Sampler, Scalar};
use bevel_deqp::glsl::{self, SamplerType};
use bevel_deqp::metal::{self, Settings};
use metal_sim::run::{self, Draw, Framebuffer, Job, Output, Place, Shape};

/// One triangle that covers the target.
const COVER: &str = "#version 320 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

/// A fragment shader that has every texture extension which the implementation offers.
fn fragment(body: &str) -> String {
    format!(
        "#version 320 es
#extension GL_EXT_texture_shadow_lod : enable
#extension GL_EXT_sparse_texture2 : enable
precision highp float;
precision highp int;
out vec4 color;
{body}"
    )
}

fn draw(width: u32, height: u32) -> Job {
    Draw { target: Framebuffer { width, height, ..Framebuffer::default() }, ..Draw::default() }
        .into()
}

fn for_gpu(gpu: Gpu) -> Settings {
    Settings { gpu: Some(gpu), ..Settings::default() }
}

/// Each `--gpu` value, with each kind of hardware that its output must be right on.
const GPUS: [(Gpu, run::Gpu); 4] = [
    (Gpu::Apple, run::Gpu::Apple),
    (Gpu::Other, run::Gpu::Other),
    (Gpu::Any, run::Gpu::Apple),
    (Gpu::Any, run::Gpu::Other),
];

fn compile(source: &str, stage: Stage) -> bevel::Shader {
    bevel::compile(source, stage, &CompileOptions::new())
        .unwrap_or_else(|log| panic!("{log}\n{source}"))
}

/// The program of a compute shader, or of a fragment shader drawn with [`COVER`].
fn translate(source: &str, stage: Stage, settings: &Settings) -> Translation {
    let (shader, cover) = (compile(source, stage), compile(COVER, Stage::Vertex));
    let stages = if stage == Stage::Compute { vec![&shader] } else { vec![&cover, &shader] };
    let program = bevel::link(&stages, &LinkOptions::new()).unwrap();
    program.translate(&settings.options()).unwrap_or_else(|log| panic!("{log}"))
}

/// Compiles the translations in one batch, and runs each one's job.
fn execute(work: &[(Translation, Job)], settings: &Settings) -> Vec<Output> {
    let borrowed: Vec<_> = work.iter().map(|(msl, job)| (msl, std::slice::from_ref(job))).collect();
    let results = metal::execute(&borrowed, settings).unwrap().into_iter().zip(work);
    let output = |(result, (msl, _)): (Result<Vec<Output>, _>, &(Translation, Job))| {
        result.unwrap_or_else(|fault| panic!("{fault:?}\n{}", metal::listings(msl))).remove(0)
    };
    results.map(output).collect()
}

/// The bottom row of what a fragment shader draws.
fn draw_row(body: &str, job: Job, settings: &Settings) -> Vec<[f32; 4]> {
    let work = [(translate(&fragment(body), Stage::Fragment, settings), job)];
    row(&execute(&work, settings)[0], 0)
}

fn row(output: &Output, y: u32) -> Vec<[f32; 4]> {
    let target = &output.colors[0];
    (0..target.size[0]).map(|x| target.get_floats(Place::at(x, y))).collect()
}

/// Every overload on a sampler or an image, grouped by that type.
fn overloads_by_handle() -> Vec<(BasicType, Vec<Overload>)> {
    let all: Vec<Overload> = FunctionName::ALL.iter().flat_map(|name| name.overloads()).collect();
    let handles = BasicType::KEYWORDS.iter().map(|&(_, ty)| ty);
    let with_overloads = |handle| {
        let takes_it = |overload: &&Overload| {
            overload.parameters().first().is_some_and(|p| p.ty == ArgumentType::Basic(handle))
        };
        (handle, all.iter().filter(takes_it).copied().collect())
    };
    handles
        .filter(|ty| matches!(ty, BasicType::Sampler(_) | BasicType::Image(_)))
        .map(with_overloads)
        .collect()
}

/// The harness's description of a sampler type.
fn sampler_type(Sampler { dimension, texel, shadow }: Sampler) -> SamplerType {
    let shape = match dimension {
        Dimension::D2 | Dimension::External => Shape::D2,
        Dimension::D3 => Shape::D3,
        Dimension::Cube => Shape::Cube,
        Dimension::D2Array => Shape::D2Array,
        Dimension::CubeArray => Shape::CubeArray,
        Dimension::Buffer => Shape::Buffer,
        Dimension::D2Multisample => Shape::D2Multisample,
        Dimension::D2MultisampleArray => Shape::D2MultisampleArray,
    };
    let scalar = match texel {
        Scalar::Int => glsl::Scalar::Int,
        Scalar::Uint => glsl::Scalar::Uint,
        _ => glsl::Scalar::Float,
    };
    SamplerType { shape, scalar, shadow }
}

/// A complete texture, and a sampler that takes the nearest texel of the nearest level.
fn texture(
    ty: SamplerType,
    size: [u32; 3],
    value: impl Fn(Place) -> [f64; 4],
) -> (run::Texture, run::Sampler) {
    let (size, levels) = ty.extent(size);
    let texel = |at| value(at).map(|channel| ty.scalar.encode(channel));
    let sampler = run::Sampler {
        mip: Some(run::Filter::Nearest),
        compare: ty.shadow.then_some(run::Compare::LessEqual),
        ..run::Sampler::default()
    };
    (run::Texture::from_fn(ty.shape, ty.format(), size, levels, texel), sampler)
}

fn sampler_named(keyword: &str) -> SamplerType {
    match BasicType::from_keyword(keyword) {
        Some(BasicType::Sampler(sampler)) => sampler_type(sampler),
        _ => panic!("{keyword} is not a sampler type"),
    }
}

/// A texture that shows which level was sampled: each texel is its level, and a depth an eighth of it.
fn levels(keyword: &str) -> (run::Texture, run::Sampler) {
    let ty = sampler_named(keyword);
    let scale = if ty.shadow { 0.125 } else { 1.0 };
    let (texture, sampler) = texture(ty, [32, 32, 2], |at| [f64::from(at.level) * scale; 4]);
    let blends = ty.scalar == glsl::Scalar::Float;
    (
        texture,
        run::Sampler {
            mip: sampler.mip.filter(|_| !blends).or(Some(run::Filter::Linear)),
            ..sampler
        },
    )
}

/// Statements that add to `level` what a shadow lookup in [`levels`] selects, by way of `reference`.
fn measure_shadow_level(lookup: &str) -> String {
    format!(
        "for (float reference = 0.0625; reference < 0.7; reference += 0.125) level += {lookup};"
    )
}
