//! The options of [`compile`](crate::compile).

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use bevel_builtins::ExtensionSet;
use bevel_front::IncludedFile;

use crate::{GlslVersion, Limits, SourceFile, Spec, Stage};

type Resolver = dyn Fn(Include<'_>) -> Result<SourceFile, String> + Send + Sync;

/// The rules that a shader is checked by, and what its preprocessor is given.
///
/// ```
/// use bevel::{CompileOptions, Spec, Stage};
///
/// let source = "#extension GL_OES_standard_derivatives : require\nvoid main() {}";
/// let plain = CompileOptions::new().spec(Spec::WebGl1);
/// assert!(bevel::compile(source, Stage::Fragment, &plain).is_err());
///
/// let extended = plain.extension("OES_standard_derivatives");
/// assert!(bevel::compile(source, Stage::Fragment, &extended).is_ok());
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct CompileOptions {
    pub(crate) spec: Spec,
    pub(crate) extensions: ExtensionSet,
    pub(crate) limits: SharedLimits,
    pub(crate) file_name: String,
    pub(crate) version: Option<GlslVersion>,
    pub(crate) lenient: bool,
    /// Each with the one stage that it is for.
    defines: Vec<(Option<Stage>, (String, String))>,
    pub(crate) prelude: Option<IncludedFile>,
    pub(crate) specializations: Vec<(u32, String)>,
    pub(crate) includes: Option<Arc<Resolver>>,
}

/// Limits are large, and most callers leave them alone. This is cheap to move and to clone.
#[derive(Clone, Default)]
pub(crate) struct SharedLimits {
    changed: Option<Arc<Limits>>,
}

impl Deref for SharedLimits {
    type Target = Limits;

    fn deref(&self) -> &Limits {
        static USUAL: Limits = Limits(bevel_builtins::Limits::METAL, ExtensionSet::ALL);
        self.changed.as_deref().unwrap_or(&USUAL)
    }
}

/// An `#include` directive, for [`CompileOptions::includes`] to answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Include<'a> {
    /// What stands between the quotes or angle brackets.
    pub path: &'a str,
    /// The name of the file that holds the directive.
    pub includer: &'a str,
    /// Whether the path is in angle brackets.
    pub is_system: bool,
}

impl CompileOptions {
    /// OpenGL ES, with the limits that Metal offers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the API whose rules apply.
    pub fn spec(mut self, spec: Spec) -> Self {
        self.spec = spec;
        self
    }

    /// Makes an extension available under WebGL, by the name given to `getExtension` or by its
    /// `GL_` name. Elsewhere it enables it, as `#extension NAME : enable` would, in the versions that
    /// have it. Names that do not touch shaders are ignored; [`Options`](crate::Options) checks
    /// their spelling.
    pub fn extension(mut self, name: &str) -> Self {
        self.extensions = self.extensions.union(ExtensionSet::enabled_by(name).unwrap_or_default());
        self
    }

    /// Sets the limits, which also apply when the shader is linked.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = SharedLimits { changed: Some(Arc::new(limits)) };
        self
    }

    /// Names the source in diagnostics, line directives and source maps.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = name.into();
        self
    }

    /// Defines a macro, as `#define name value` would. The last definition of a name wins.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.defines.push((None, (name.into(), value.into())));
        self
    }

    /// Defines a macro for the shaders of one stage, so that one file can hold several.
    pub fn define_for(
        mut self,
        stage: Stage,
        name: impl Into<String>,
        value: impl Into<String>,
    ) -> Self {
        self.defines.push((Some(stage), (name.into(), value.into())));
        self
    }

    pub(crate) fn defines_of(&self, stage: Stage) -> Vec<(String, String)> {
        let own = self.defines.iter().filter(|(only, _)| only.is_none_or(|only| only == stage));
        own.map(|(_, definition)| definition.clone()).collect()
    }

    /// Compiles shaders as this version, whatever their `#version` says and if they have none.
    pub fn glsl_version(mut self, version: GlslVersion) -> Self {
        self.version = Some(version);
        self
    }

    /// Gives a warning, not an error, for what desktop drivers forgive, such as `float x = 1;`.
    /// [`compile`](crate::compile) refuses this under WebGL.
    pub fn lenient(mut self, lenient: bool) -> Self {
        self.lenient = lenient;
        self
    }

    /// Reads a text after the `#version` of each shader. The shader's lines keep their numbers, and
    /// its `#extension` directives may follow code in the prelude.
    ///
    /// ```
    /// use bevel::{CompileOptions, SourceFile, Stage};
    ///
    /// let prelude = SourceFile::new("engine.glsl", "precision mediump float;");
    /// let options = CompileOptions::new().prelude(prelude);
    /// assert!(bevel::compile("varying vec2 uv; void main() {}", Stage::Fragment, &options).is_ok());
    /// ```
    pub fn prelude(mut self, file: SourceFile) -> Self {
        self.prelude = Some(IncludedFile::new(file.name, file.text));
        self
    }

    /// Fixes a specialization constant under [`Spec::Vulkan`]. The value is `true`, `false` or a
    /// decimal number, and must suit the constant's type. An id that the shader lacks is ignored.
    pub fn specialize(mut self, id: u32, value: impl ToString) -> Self {
        self.specializations.push((id, value.to_string()));
        self
    }

    /// Allows `#include`, except under WebGL. `resolve` returns the file, or why there is none.
    ///
    /// ```
    /// use bevel::{CompileOptions, SourceFile, Stage};
    ///
    /// let options = CompileOptions::new().includes(|include| match include.path {
    ///     "pi.glsl" => Ok(SourceFile::new("lib/pi.glsl", "const float PI = 3.14159;")),
    ///     _ => Err("no such file".into()),
    /// });
    /// let source = "#include \"pi.glsl\"\nvoid main() { gl_Position = vec4(PI); }";
    /// assert!(bevel::compile(source, Stage::Vertex, &options).is_ok());
    /// ```
    pub fn includes(
        mut self,
        resolve: impl Fn(Include<'_>) -> Result<SourceFile, String> + Send + Sync + 'static,
    ) -> Self {
        self.includes = Some(Arc::new(resolve));
        self
    }
}

impl fmt::Debug for CompileOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompileOptions")
            .field("spec", &self.spec)
            .field("extensions", &self.extensions)
            .field("limits", &*self.limits)
            .field("file_name", &self.file_name)
            .field("version", &self.version)
            .field("lenient", &self.lenient)
            .field("defines", &self.defines)
            .field("prelude", &self.prelude)
            .field("specializations", &self.specializations)
            .finish_non_exhaustive()
    }
}
