//! The values of the function constants, from GL's state.

use super::job::{Draw, Job, Work, lookup};
use super::outcome::{Result, fail};
use super::reflection::Stage;
use super::render::{converts_alpha_in_shader, first_drawn, masks_samples, outputs_off};
use crate::device::ConstantValue::{Bool, Uint};
use crate::device::{ConstantValue, ConstantValues, Encoding, Format, Gpu, PrimitiveType};

/// `sampler2DShadow`, `sampler2DArrayShadow`, `samplerCubeShadow` and `samplerCubeArrayShadow`.
const SHADOW_TYPES: [u32; 4] = [0x8B62, 0x8DC4, 0x8DC5, 0x900D];
/// In `blend_equation`: GL does not clamp what it blends into this attachment.
const FLOAT_ATTACHMENT: u32 = 1 << 16;

pub fn values(stage: &Stage, job: &Job) -> Result<ConstantValues> {
    let idle = Draw::default();
    let draw = match &job.work {
        Work::Draw(draw) => draw,
        Work::Dispatch(_) => &idle,
    };
    let mut values = ConstantValues::new();
    for constant in stage.function_constants.iter().chain(&stage.optional_constants) {
        if let Some(value) = value(&constant.name, stage, job, draw)?
            && values.insert(constant.index, value).is_some()
        {
            fail!(Pipeline, "the reflection uses function constant {} twice", constant.index);
        }
    }
    for constant in &stage.specialization_constants {
        values.extend(constant.setting(job)?);
    }
    Ok(values)
}

/// An optional constant is left unset for GL's initial state.
fn value(name: &str, stage: &Stage, job: &Job, draw: &Draw) -> Result<Option<ConstantValue>> {
    let mask = |bits| (bits != 0).then_some(Uint(bits));
    Ok(match name {
        "apple_gpu" => Some(Bool(job.gpu == Gpu::Apple)),
        "has_depth_attachment" => Some(Bool(draw.target.depth.is_some())),
        "captures_feedback" => Some(Bool(!draw.feedback.is_empty())),
        "draws_points" => Some(Bool(draw.topology.primitive() == Some(PrimitiveType::Point))),
        "outputs_off" => mask(outputs_off(stage, draw)),
        "sample_coverage" => masks_samples(draw).then_some(Uint(draw.sample_mask)),
        "alpha_to_coverage" => {
            converts_alpha_in_shader(stage, draw).then_some(Uint(draw.target.samples))
        }
        "float_depth" => mask(float_depth(stage, job)),
        "blend_equation" => draw.advanced_blend.zip(first_drawn(draw)).map(|(equation, color)| {
            Uint(
                equation
                    | if color.format.encoding() == Encoding::Unorm { 0 } else { FLOAT_ATTACHMENT },
            )
        }),
        "depth_zero_to_one" => draw.clip_depth_zero_to_one.then_some(Bool(true)),
        _ => fail!(Pipeline, "there is no function constant `{name}`"),
    })
}

fn float_depth(stage: &Stage, job: &Job) -> u32 {
    let in_slots = stage.textures.iter().map(|texture| (&*texture.name, texture.gl_type));
    let samplers = in_slots.chain(stage.argument_buffer.iter().flat_map(|all| all.samplers()));
    let shadows = samplers.filter(|(_, gl_type)| SHADOW_TYPES.contains(gl_type));
    let is_float =
        |name| lookup(&job.textures, name).is_some_and(|it| it.0.format == Format::Depth32F);
    shadows.zip(0..u32::BITS).map(|((name, _), bit)| u32::from(is_float(name)) << bit).sum()
}
