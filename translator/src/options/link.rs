//! The options of [`link`](crate::link).

use std::collections::BTreeMap;

use crate::FeedbackMode;

/// What GL is told about a program before `glLinkProgram`.
///
/// ```
/// use bevel::{CompileOptions, FeedbackMode, LinkOptions, Stage};
///
/// let source = "#version 300 es\nin vec2 p; out vec2 twice; void main() { twice = p + p; }";
/// let vertex = bevel::compile(source, Stage::Vertex, &CompileOptions::new())?;
/// let options = LinkOptions::new()
///     .attribute_location("p", 3)
///     .feedback(["twice"], FeedbackMode::Interleaved)
///     .separable(true);
/// let reflection = bevel::link(&[&vertex], &options)?.reflect();
/// assert_eq!(reflection.attributes[0].location, Some(3));
/// assert_eq!(reflection.feedback.unwrap().varyings[0].name, "twice");
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LinkOptions {
    pub(crate) attribute_locations: BTreeMap<String, u32>,
    pub(crate) output_locations: BTreeMap<String, (u32, u32)>,
    pub(crate) feedback: Vec<String>,
    pub(crate) feedback_mode: FeedbackMode,
    pub(crate) separable: bool,
}

/// For a stage that is translated alone.
pub(crate) static ALONE: LinkOptions = LinkOptions {
    attribute_locations: BTreeMap::new(),
    output_locations: BTreeMap::new(),
    feedback: Vec::new(),
    feedback_mode: FeedbackMode::Interleaved,
    separable: true,
};

impl LinkOptions {
    /// Automatic locations, and no transform feedback.
    pub fn new() -> Self {
        Self::default()
    }

    /// As `glBindAttribLocation`. A location in the shader wins, and unknown names are ignored.
    pub fn attribute_location(mut self, name: impl Into<String>, location: u32) -> Self {
        self.attribute_locations.insert(name.into(), location);
        self
    }

    /// As `glBindFragDataLocationIndexedEXT`. A location in the shader wins, and unknown names are
    /// ignored.
    pub fn output_location(mut self, name: impl Into<String>, location: u32, index: u32) -> Self {
        self.output_locations.insert(name.into(), (location, index));
        self
    }

    /// As `glTransformFeedbackVaryings`.
    pub fn feedback(
        mut self,
        varyings: impl IntoIterator<Item = impl Into<String>>,
        mode: FeedbackMode,
    ) -> Self {
        self.feedback = varyings.into_iter().map(Into::into).collect();
        self.feedback_mode = mode;
        self
    }

    /// As `GL_PROGRAM_SEPARABLE`: allows some stages without the others, and then keeps all the
    /// varyings at either end. [`link_pipeline`](crate::link_pipeline) joins such programs.
    pub fn separable(mut self, separable: bool) -> Self {
        self.separable = separable;
        self
    }
}
