//! The options of [`Program::translate`](crate::Program::translate).

use bevel_ast::Code;
use bevel_builtins::built;
use bevel_tree_ops::plan::Guards;

use crate::features::{INSPECT, lacking};
use crate::{
    ArgumentBuffers, BindingMap, ClipDepth, Diagnostic, DrawState, Gpu, GpuFamily, Guard,
    MslVersion, Platform, RenderTarget, Slots, Stage, passes,
};

/// The Metal target, and the GL state that the output must be able to follow.
///
/// ```
/// use bevel::{CompileOptions, MslVersion, Platform, Stage, TranslateOptions};
///
/// let shader = bevel::compile("void main() {}", Stage::Vertex, &CompileOptions::new())?;
/// let options = TranslateOptions::new()
///     .platform(Platform::Ios)
///     .msl_version(MslVersion::V3_0)
///     .entry_point(Stage::Vertex, "sky_vertex");
/// let translation = shader.translate(&options)?;
/// assert!(translation.msl(Stage::Vertex).unwrap().text().contains("sky_vertex("));
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TranslateOptions {
    pub(crate) msl_version: MslVersion,
    pub(crate) platform: Platform,
    pub(crate) gpu: Option<Gpu>,
    pub(crate) gpu_family: Option<GpuFamily>,
    pub(crate) render_target: RenderTarget,
    pub(crate) draw_state: Option<DrawState>,
    pub(crate) clip_depth: Option<ClipDepth>,
    pub(crate) upper_left_origin: bool,
    pub(crate) guards: Guards,
    pub(crate) half_precision: bool,
    pub(crate) sample_coverage: bool,
    pub(crate) alpha_to_coverage: bool,
    pub(crate) outputs_off: u32,
    pub(crate) draws_points: bool,
    pub(crate) default_point_size: bool,
    pub(crate) rasterizer_discard: bool,
    pub(crate) count_primitives: bool,
    /// Most callers have none, and it is large.
    pub(crate) bindings: Option<Box<BindingMap>>,
    pub(crate) slots: Slots,
    pub(crate) argument_buffers: ArgumentBuffers,
    pub(crate) attribute_slots: u32,
    pub(crate) float_depth: Vec<String>,
    pub(crate) fetched_inputs: Vec<(u32, u32)>,
    pub(crate) entry_points: [Option<String>; Stage::ALL.len()],
    pub(crate) line_directives: bool,
    pub(crate) source_map: bool,
    pub(crate) show_passes: bool,
    pub(crate) dump_after: Option<String>,
    pub(crate) skip_pass: Option<String>,
}

impl Default for TranslateOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl TranslateOptions {
    /// MSL 2.3 for macOS, on any GPU and either way up, with every guard.
    pub fn new() -> Self {
        Self {
            msl_version: MslVersion::default(),
            platform: Platform::default(),
            gpu: None,
            gpu_family: None,
            render_target: RenderTarget::default(),
            draw_state: None,
            clip_depth: None,
            upper_left_origin: false,
            guards: Guards::all(),
            half_precision: false,
            sample_coverage: false,
            alpha_to_coverage: false,
            outputs_off: 0,
            draws_points: true,
            default_point_size: true,
            rasterizer_discard: false,
            count_primitives: false,
            bindings: None,
            slots: Slots::default(),
            argument_buffers: ArgumentBuffers::default(),
            attribute_slots: 0,
            float_depth: Vec::new(),
            fetched_inputs: Vec::new(),
            entry_points: Default::default(),
            line_directives: false,
            source_map: false,
            show_passes: false,
            dump_after: None,
            skip_pass: None,
        }
    }

    /// Sets the language version.
    pub fn msl_version(mut self, version: MslVersion) -> Self {
        self.msl_version = version;
        self
    }

    /// Sets the operating system.
    pub fn platform(mut self, platform: Platform) -> Self {
        self.platform = platform;
        self
    }

    /// Sets the GPUs. The default is [`Gpu::Any`] on macOS and [`Gpu::Apple`] on iOS.
    pub fn gpu(mut self, gpu: Gpu) -> Self {
        self.gpu = Some(gpu);
        self
    }

    /// Sets which way up the program draws.
    pub fn render_target(mut self, target: RenderTarget) -> Self {
        self.render_target = target;
        self
    }

    /// Sets whether the output follows the GL state that no other option fixes. The default is
    /// [`DrawState::Any`] under WebGL, and else [`DrawState::Fixed`].
    pub fn draw_state(mut self, state: DrawState) -> Self {
        self.draw_state = Some(state);
        self
    }

    /// Sets the range of clip-space depth that the vertex shader writes. By default it is GL's
    /// usual one, which with [`DrawState::Any`] a function constant can change.
    pub fn clip_depth(mut self, range: ClipDepth) -> Self {
        self.clip_depth = Some(range);
        self
    }

    /// Says that `glClipControl` chose `GL_UPPER_LEFT`. With [`RenderTarget::Any`] the driver
    /// uniforms say so instead.
    pub fn upper_left_origin(mut self, enabled: bool) -> Self {
        self.upper_left_origin = enabled;
        self
    }

    /// Switches a guard on or off. Shaders that were compiled for WebGL always have every guard.
    pub fn guard(mut self, guard: Guard, enabled: bool) -> Self {
        self.guards.set(guard.internal(), enabled);
        self
    }

    /// Computes `mediump` and `lowp` floats in `half`. Buffer layouts do not change.
    pub fn half_precision(mut self, enabled: bool) -> Self {
        self.half_precision = enabled;
        self
    }

    /// Masks each fragment's samples by the driver uniforms, for `glSampleCoverage`.
    pub fn sample_coverage(mut self, enabled: bool) -> Self {
        self.sample_coverage = enabled;
        self
    }

    /// Masks each fragment's samples by its alpha, for `GL_SAMPLE_ALPHA_TO_COVERAGE` in a function
    /// that returns a sample mask.
    pub fn alpha_to_coverage(mut self, enabled: bool) -> Self {
        self.alpha_to_coverage = enabled;
        self
    }

    /// Leaves out the colour outputs at each location `n` whose bit `n` is set.
    pub fn outputs_off(mut self, locations: u32) -> Self {
        self.outputs_off = locations;
        self
    }

    /// Turn it off to leave out the point size, even if the shader sets one. Metal refuses one in a
    /// pipeline whose input topology class is lines or triangles.
    pub fn draws_points(mut self, enabled: bool) -> Self {
        self.draws_points = enabled;
        self
    }

    /// Writes a point size of 1 if the shader sets none, since Metal has no default. It is on at
    /// first.
    pub fn default_point_size(mut self, enabled: bool) -> Self {
        self.default_point_size = enabled;
        self
    }

    /// Adds a vertex entry point that returns nothing, for `GL_RASTERIZER_DISCARD`. A program with
    /// transform feedback always has one, and with [`DrawState::Any`] so does a shader that can store.
    pub fn rasterizer_discard(mut self, enabled: bool) -> Self {
        self.rasterizer_discard = enabled;
        self
    }

    /// Tessellates in kernels, which count their primitives for `GL_PRIMITIVES_GENERATED`. Metal's
    /// tessellator is faster, but gives no count.
    pub fn count_primitives(mut self, enabled: bool) -> Self {
        self.count_primitives = enabled;
        self
    }

    /// Says that the textures of a shadow sampler, or of all those in a uniform, hold floats. GL
    /// clamps the reference to 0 to 1 for other depth formats only, and so does the output.
    pub fn float_depth(mut self, sampler: impl Into<String>) -> Self {
        self.float_depth.push(sampler.into());
        self
    }

    /// Reads the subpass input with this `input_attachment_index` by framebuffer fetch, from a
    /// colour attachment. Others are textures.
    pub fn fetch_input(mut self, index: u32, color_attachment: u32) -> Self {
        self.fetched_inputs.push((index, color_attachment));
        self
    }

    /// Assigns Metal slots. Resources that the map leaves out take the slots that remain.
    pub fn bindings(mut self, bindings: BindingMap) -> Self {
        self.bindings = Some(Box::new(bindings));
        self
    }

    /// Sets whether `layout(binding = N)` chooses slots.
    pub fn slots(mut self, slots: Slots) -> Self {
        self.slots = slots;
        self
    }

    /// Sets when samplers and uniform blocks lie in an argument buffer.
    pub fn argument_buffers(mut self, when: ArgumentBuffers) -> Self {
        self.argument_buffers = when;
        self
    }

    /// Keeps the vertex stage's first `count` buffer slots free, for vertex buffers.
    pub fn attribute_slots(mut self, count: u32) -> Self {
        self.attribute_slots = count;
        self
    }

    /// Renames a stage's entry point from `vertex_main`, `fragment_main` or `compute_main`.
    /// Translation fails if Metal does not allow the name.
    pub fn entry_point(mut self, stage: Stage, name: impl Into<String>) -> Self {
        self.entry_points[stage as usize] = Some(name.into());
        self
    }

    /// Writes `#line` directives, so that Metal's errors and debugger point at the GLSL.
    pub fn line_directives(mut self, enabled: bool) -> Self {
        self.line_directives = enabled;
        self
    }

    /// Records [`Msl::source_map`](crate::Msl::source_map).
    pub fn source_map(mut self, enabled: bool) -> Self {
        self.source_map = enabled;
        self
    }

    /// Records [`Msl::changes`](crate::Msl::changes), which takes many times as long as translating.
    pub fn show_passes(mut self, enabled: bool) -> Self {
        self.show_passes = enabled;
        self
    }

    /// Records the tree after one of the [`passes`](crate::passes), as
    /// [`Msl::dump`](crate::Msl::dump).
    pub fn dump_after(mut self, pass: impl Into<String>) -> Self {
        self.dump_after = Some(pass.into());
        self
    }

    /// Leaves a pass out, so that the test suites can prove that they notice. Not a stable option.
    #[doc(hidden)]
    pub fn skip_pass(mut self, pass: impl Into<String>) -> Self {
        self.skip_pass = Some(pass.into());
        self
    }

    /// Refuses what this build lacks, and a pass that does not exist.
    pub(crate) fn check(&self) -> Result<(), Box<Diagnostic>> {
        if self.half_precision && !built::HALF {
            return Err(lacking("half", "half precision").into());
        }
        let named = [&self.dump_after, &self.skip_pass].into_iter().flatten();
        if !INSPECT {
            let is_asked = self.show_passes || self.source_map || named.count() > 0;
            let error = || lacking("inspect", "a source map or a view of the passes").into();
            return if is_asked { Err(error()) } else { Ok(()) };
        }
        for name in named {
            if !passes().any(|pass| pass == name) {
                let known = passes().collect::<Vec<_>>().join(", ");
                let error =
                    Diagnostic::general(Code::InvalidOption, format!("unknown pass `{name}`"));
                return Err(error.with_help(format!("the passes are {known}")).into());
            }
        }
        Ok(())
    }
}
