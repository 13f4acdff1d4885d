//! Compiling one shader.

use std::fmt;
use std::sync::Arc;

use bevel_ast::{Code, Module, Span};
use bevel_builtins::{ExtensionSet, Limit};
use bevel_front::{IncludeRequest, IncludeResolver, IncludedFile, Origin, SourceMap};

use crate::options::{ALONE, SharedLimits};
use crate::{
    CompileOptions, Diagnostic, Diagnostics, GlslVersion, Include, Spec, Stage, TranslateOptions,
    Translation,
};

/// A shader that compiled. It is immutable, and clones share it.
#[derive(Clone)]
pub struct Shader(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub module: Module,
    pub sources: SourceMap,
    pub stage: Stage,
    pub spec: Spec,
    pub limits: SharedLimits,
    pub is_lenient: bool,
    warnings: Diagnostics,
}

/// Checks a shader, as `glCompileShader` does.
///
/// ```
/// use bevel::{CompileOptions, Stage};
///
/// let source = "#version 300 es\nvoid main() { gl_Position = vec4(0); }";
/// let shader = bevel::compile(source, Stage::Vertex, &CompileOptions::new())?;
/// assert_eq!((shader.stage(), shader.version()), (Stage::Vertex, 300));
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
///
/// # Errors
///
/// The shader's errors, together with its warnings.
pub fn compile(
    source: &str,
    stage: Stage,
    options: &CompileOptions,
) -> Result<Shader, Diagnostics> {
    compile_with(stage, options, |front| bevel_front::compile(source, front))
}

/// Makes a shader of what `front_end` returns.
pub(crate) fn compile_with(
    stage: Stage,
    options: &CompileOptions,
    front_end: impl FnOnce(&bevel_front::Options<'_>) -> bevel_front::Compiled,
) -> Result<Shader, Diagnostics> {
    crate::features::check(stage, options.spec).map_err(|error| *error)?;
    options
        .limits
        .check_sizes(stage)
        .map_err(|why| Diagnostic::general(Code::LimitExceeded, why))?;
    if options.lenient && options.spec.is_webgl() {
        let message = "WebGL forgives nothing, so its shaders cannot be compiled leniently";
        return Err(Diagnostic::general(Code::InvalidOption, message).into());
    }
    let asked = if options.spec.is_webgl() { options.extensions } else { ExtensionSet::ALL };
    let front = bevel_front::Options {
        extensions: asked.intersection(options.limits.1),
        limits: &options.limits.0,
        file_name: &options.file_name,
        enabled: if options.spec.is_webgl() { ExtensionSet::EMPTY } else { options.extensions },
        version: options.version.map(GlslVersion::internal),
        lenient: options.lenient,
        defines: &options.defines_of(stage),
        prelude: options.prelude.as_ref(),
        specializations: &options.specializations,
        includes: options.includes.as_ref().map(|_| options as &dyn IncludeResolver),
        stage: stage.internal(),
        spec: options.spec.internal(),
    };
    let bevel_front::Compiled { module, diagnostics, source_map: sources } = front_end(&front);
    let located = diagnostics.into_iter().map(|found| Diagnostic::located(found, &sources));
    let warnings = Diagnostics::new(located.collect());
    let Some(module) = module else { return Err(warnings) };
    let (spec, limits) = (options.spec, options.limits.clone());
    Ok(Shader(Arc::new(Compiled {
        module,
        sources,
        stage,
        spec,
        limits,
        is_lenient: options.lenient,
        warnings,
    })))
}

/// The `GL_` names of the extensions that Bevel supports.
///
/// ```
/// assert!(bevel::extensions().any(|name| name == "GL_EXT_frag_depth"));
/// ```
pub fn extensions() -> impl Iterator<Item = &'static str> {
    ExtensionSet::ALL.iter().map(|extension| extension.name())
}

impl IncludeResolver for CompileOptions {
    fn resolve(&self, request: &IncludeRequest<'_>) -> Result<IncludedFile, String> {
        let resolve = self.includes.as_ref().ok_or("no files can be included")?;
        let IncludeRequest { path, includer, angled: is_system, .. } = *request;
        let file = resolve(Include { path, includer, is_system })?;
        Ok(IncludedFile::new(file.name, file.text))
    }
}

impl Shader {
    /// The stage that it was compiled for.
    pub fn stage(&self) -> Stage {
        self.0.stage
    }

    /// The number in its `#version`: 100, 300, 310 or 320.
    pub fn version(&self) -> u32 {
        self.0.module.version.number()
    }

    /// Its warnings, which display as its info log.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// The name of the file that each `#include` brought in, in order.
    pub fn included_files(&self) -> impl Iterator<Item = &str> {
        let files = self.0.sources.files().iter();
        files.filter(|file| matches!(file.origin, Origin::Include(_))).map(|file| &*file.name)
    }

    /// The checked tree as text, for people to read. Its form may change.
    pub fn dump_ast(&self) -> String {
        bevel_msl::dump(&self.0.module)
    }

    /// Translates it as a separable program of its own, with automatic locations. Stages that are
    /// translated apart agree on their varyings.
    ///
    /// # Errors
    ///
    /// Those of [`link`](crate::link) and [`Program::translate`](crate::Program::translate).
    pub fn translate(&self, options: &TranslateOptions) -> Result<Translation, Diagnostics> {
        crate::link(&[self], &ALONE)?.translate(options)
    }

    /// As [`Self::translate`], for a shader that is not needed again. Unless a clone or a program
    /// shares it, this avoids a copy of its tree.
    ///
    /// ```
    /// use bevel::{CompileOptions, Stage, TranslateOptions};
    ///
    /// let translation = bevel::compile("void main() {}", Stage::Vertex, &CompileOptions::new())?
    ///     .into_translation(&TranslateOptions::new())?;
    /// assert!(translation.stages()[0].text().contains("vertex_main"));
    /// # Ok::<(), bevel::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::translate`].
    pub fn into_translation(self, options: &TranslateOptions) -> Result<Translation, Diagnostics> {
        let program = crate::link(&[&self], &ALONE)?;
        drop(self);
        program.into_translation(options)
    }
}

impl Compiled {
    /// What messages call its stage.
    pub fn stage_name(&self) -> &'static str {
        self.module.stage.name()
    }

    pub fn is_vulkan(&self) -> bool {
        self.spec.internal().is_vulkan()
    }

    pub fn limit(&self, limit: Limit) -> u64 {
        self.limits.0[limit].try_into().unwrap_or(0)
    }

    #[cold]
    pub fn error(&self, code: Code, span: Span, message: String) -> Diagnostic {
        Diagnostic::located(bevel_ast::Diagnostic::error(code, span, message), &self.sources)
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader")
            .field("stage", &self.stage())
            .field("version", &self.version())
            .finish_non_exhaustive()
    }
}
