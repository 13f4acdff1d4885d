//! ANGLE as the crate mozangle has it, which writes ESSL and not MSL.

use std::hint::black_box;

use anyhow::{Context, Result, anyhow};
use bevel::{Spec, Stage};
use bevel_bench::Sample;
use mozangle::shaders::{BuiltInResources, Output, ShaderSpec, ShaderValidator};

const GL_FRAGMENT_SHADER: u32 = 0x8B30;
const GL_VERTEX_SHADER: u32 = 0x8B31;

/// A compiler for each API and stage. Browsers keep theirs, so making them is not measured.
pub struct Angle([[ShaderValidator; 2]; 2]);

impl Angle {
    pub fn new() -> Result<Self> {
        mozangle::shaders::initialize().map_err(|error| anyhow!(error))?;
        let resources = BuiltInResources {
            MaxVertexAttribs: 16,
            MaxVertexUniformVectors: 4096,
            MaxFragmentUniformVectors: 4096,
            MaxVaryingVectors: 31,
            MaxVertexOutputVectors: 31,
            MaxFragmentInputVectors: 31,
            MaxVertexTextureImageUnits: 16,
            MaxTextureImageUnits: 16,
            MaxCombinedTextureImageUnits: 32,
            MaxDrawBuffers: 8,
            FragmentPrecisionHigh: 1,
            OES_standard_derivatives: 1,
            EXT_shader_texture_lod: 1,
            EXT_frag_depth: 1,
            EXT_draw_buffers: 1,
            ..BuiltInResources::default()
        };
        let compiler = |stage, spec| {
            ShaderValidator::new(stage, spec, Output::Essl, &resources)
                .context("ANGLE does not start")
        };
        let both = |spec: fn() -> ShaderSpec| -> Result<_> {
            Ok([compiler(GL_VERTEX_SHADER, spec())?, compiler(GL_FRAGMENT_SHADER, spec())?])
        };
        Ok(Self([both(|| ShaderSpec::WebGL)?, both(|| ShaderSpec::WebGL2)?]))
    }

    pub fn translate(&self, sample: &Sample) -> Result<()> {
        let for_api = &self.0[usize::from(sample.api != Spec::WebGl1)];
        let compiler = &for_api[usize::from(sample.stage == Stage::Fragment)];
        black_box(compiler.compile_and_translate(&[&sample.source]))
            .map(drop)
            .map_err(|_| anyhow!("mozangle rejects {}: {}", sample.name, compiler.info_log()))
    }
}
