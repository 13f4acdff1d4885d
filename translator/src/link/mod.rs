//! Linking: whether shaders form a program, and what that settles about each.

mod descriptors;
mod feedback;
mod limits;
mod locations;
mod matching;
mod packing;
mod pipeline;
mod reflect;
mod reflect_layouts;
mod resources;
mod stages;
mod varying_limits;
mod varyings;

use std::fmt;
use std::sync::Arc;

use bevel_ast::{Module, VariableId, sort_by_number};

pub(crate) use self::feedback::Captured;
pub(crate) use self::limits::shared_bytes;
use self::locations::Placement;
pub use self::pipeline::link_pipeline;
use self::resources::Resource;
use crate::declared::Declared;
use crate::shader::Compiled;
use crate::{
    Diagnostic, Diagnostics, FeedbackMode, LinkOptions, Reflection, Shader, Stage,
    TranslateOptions, Translation,
};

/// Shaders that linked. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<Linked>);

pub(crate) struct Linked {
    /// In pipeline order.
    pub stages: Vec<LinkedStage>,
    pub feedback: Vec<Captured>,
    feedback_mode: FeedbackMode,
    resources: Vec<Resource>,
    is_separable: bool,
    /// Whether it joins several programs, each with uniforms of its own.
    is_pipeline: bool,
}

/// What linking decided about one shader, which is itself left as it was.
#[derive(Clone)]
pub(crate) struct LinkedStage {
    pub shader: Arc<Compiled>,
    /// The attributes of a vertex shader, or the outputs of a fragment shader.
    pub placements: Vec<Placement>,
    /// Each input of the user's that the shader names, with the output of the stage before.
    pub sources: Vec<(VariableId, VariableId)>,
    /// The varyings that nothing reads.
    pub unused_varyings: Vec<VariableId>,
    /// The blocks that have the name of another block of an earlier stage, with the names that they get.
    renamed: Vec<(VariableId, String)>,
}

/// Joins shaders as `glLinkProgram` does: a vertex and a fragment shader, with any tessellation and
/// geometry shaders between them, or a compute shader alone.
///
/// ```
/// use bevel::{CompileOptions, LinkOptions, Stage};
///
/// let compile = |source, stage| bevel::compile(source, stage, &CompileOptions::new());
/// let vertex = compile("varying vec2 uv; void main() {}", Stage::Vertex)?;
/// let fragment = compile("varying lowp vec3 uv; void main() {}", Stage::Fragment)?;
///
/// let errors = bevel::link(&[&vertex, &fragment], &LinkOptions::new()).unwrap_err();
/// assert!(errors[0].message.contains("`uv`"));
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Why GL would not link the shaders, under the spec and limits that they were compiled with.
pub fn link(shaders: &[&Shader], options: &LinkOptions) -> Result<Program, Diagnostics> {
    let mut stages: Vec<_> = shaders.iter().map(|shader| LinkedStage::new(shader)).collect();
    sort_by_number(&mut stages, |stage| stage.shader.stage as u64);
    stages::check(&stages, options.separable)?;
    limits::check_interface_size(&stages)?;

    let mut errors = Errors::default();
    let resources = if stages[0].shader.is_vulkan() {
        descriptors::link(&mut stages)
    } else {
        resources::link(&stages, &mut errors)
    };
    limits::check(&stages, &mut errors);
    let feedback = feedback::resolve(
        last_vertex_stage(&stages).unwrap_or(&stages[0]).shader.as_ref(),
        options,
        &mut errors,
    );
    varyings::link(&mut stages, &feedback, &mut errors);
    for stage in &mut stages {
        stage.placements = locations::assign(&stage.shader, options, &mut errors);
    }
    errors.into_result()?;
    let (feedback_mode, is_separable) = (options.feedback_mode, options.separable);
    Ok(Program(Arc::new(Linked {
        stages,
        feedback,
        feedback_mode,
        resources,
        is_separable,
        is_pipeline: false,
    })))
}

impl Program {
    /// The answers to GL's queries, without the Metal interfaces that translation adds.
    pub fn reflect(&self) -> Reflection {
        self.0.reflect()
    }

    /// Translates every stage. Call it again for each variant that the runtime needs.
    ///
    /// # Errors
    ///
    /// The program is valid, but the Metal target cannot express it or lacks the slots for it, or
    /// the options contradict each other.
    pub fn translate(&self, options: &TranslateOptions) -> Result<Translation, Diagnostics> {
        self.clone().into_translation(options)
    }

    /// As [`Self::translate`], for a program that is not needed again. This avoids a copy of the
    /// tree of each shader that nothing else holds, so drop the [`Shader`]s first.
    ///
    /// # Errors
    ///
    /// Those of [`Self::translate`].
    pub fn into_translation(self, options: &TranslateOptions) -> Result<Translation, Diagnostics> {
        crate::translate::translate(self, options, None).map_err(|error| (*error).into())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stages: Vec<_> = self.0.stages.iter().map(|stage| stage.shader.stage).collect();
        f.debug_struct("Program").field("stages", &stages).finish_non_exhaustive()
    }
}

impl Linked {
    /// The tree of each stage. It is moved out of a shader that nothing else holds, which then
    /// declares nothing, so whatever follows must look in the trees.
    pub fn take_trees(self: &mut Arc<Self>, copy: impl Fn(&Module) -> Module) -> Vec<Module> {
        let take = |stage: &mut LinkedStage| match Arc::get_mut(&mut stage.shader) {
            Some(shader) => shader.module.take(),
            None => copy(&stage.shader.module),
        };
        match Arc::get_mut(self) {
            Some(program) => program.stages.iter_mut().map(take).collect(),
            None => self.stages.iter().map(|stage| copy(&stage.shader.module)).collect(),
        }
    }

    /// The stage whose vertices are rasterized, and captured by transform feedback.
    pub fn last_vertex_stage(&self) -> Option<&LinkedStage> {
        last_vertex_stage(&self.stages)
    }
}

fn last_vertex_stage(stages: &[LinkedStage]) -> Option<&LinkedStage> {
    stages.iter().rfind(|stage| stage.shader.stage < Stage::Fragment)
}

impl LinkedStage {
    fn new(shader: &Shader) -> Self {
        Self {
            shader: Arc::clone(&shader.0),
            placements: Vec::new(),
            sources: Vec::new(),
            unused_varyings: Vec::new(),
            renamed: Vec::new(),
        }
    }

    /// What reflection calls one of its blocks.
    pub fn block_name<'a>(&'a self, block: Declared<'a>) -> &'a str {
        let renamed = self.renamed.iter().find(|it| it.0 == block.id);
        renamed.map_or_else(|| block.name(), |it| &it.1)
    }
}

/// The errors of one link.
#[derive(Default)]
struct Errors(Vec<Diagnostic>);

impl Errors {
    const MAX: usize = 32;

    /// Makes the error only if there is room for it.
    #[cold]
    fn add(&mut self, error: impl FnOnce() -> Diagnostic) {
        if !self.is_full() {
            self.0.push(error());
        }
    }

    fn into_result(self) -> Result<(), Diagnostics> {
        if self.0.is_empty() { Ok(()) } else { Err(Diagnostics::new(self.0)) }
    }

    fn is_full(&self) -> bool {
        self.0.len() == Self::MAX
    }
}
