//! From flags to the library's options.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use bevel::{CompileOptions, Guard, Shader, Stage, TranslateOptions};
use serde::de::DeserializeOwned;
use serde_json::Map;

use crate::args::{Dumps, Mediump, MetalOptions, Options, SourceOptions};
use crate::entry_points::EntryPoint;
use crate::files::{Includes, Input, name_of, read_text};
use crate::report::Report;

pub struct Settings<'a> {
    pub flags: &'a Options,
    pub compile: CompileOptions,
    pub translate: TranslateOptions,
}

impl<'a> Settings<'a> {
    pub fn new(flags: &'a Options, dumps: Option<&Dumps>) -> Result<Self> {
        let unguarded = flags.metal.no_guards || !flags.metal.no_guard.is_empty();
        ensure!(
            !unguarded || flags.source.spec == bevel::Spec::Gles,
            "WebGL needs every guard; they can be left out only with --spec gles"
        );
        let mut translate = translate_options(&flags.metal)?;
        if let Some(pass) = dumps.and_then(|dumps| dumps.dump_after.as_ref()) {
            translate = translate.dump_after(pass);
        }
        Ok(Self { flags, compile: compile_options(&flags.source)?, translate })
    }

    /// The files besides shaders that every output depends on.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.flags.source.limits.iter().chain(&self.flags.metal.bindings)
    }

    /// Reads and compiles a shader. Its diagnostics and the files that it read go in `report`.
    pub fn compile(&self, input: &Input, report: &mut Report) -> Result<Option<Shader>> {
        report.read.extend(input.path.clone());
        let (stage, text) = (input.stage()?, input.read()?);
        let includes =
            Arc::new(Includes::new(&self.flags.source.include_dir, input.path.as_deref()));
        let resolver = Arc::clone(&includes);
        let options = self.compile.clone().file_name(input.name());
        let options = options.includes(move |include| resolver.resolve(include));
        let shader = report.accept(&input.name(), bevel::compile(&text, stage, &options));
        report.read.extend(includes.files());
        if self.flags.metal.line_directives
            && let Some(path) = report.read.iter().find(|path| path.to_str().is_none())
        {
            bail!("`#line` cannot name {}, because of its bytes that are not UTF-8", name_of(path));
        }
        if let Some(shader) = &shader {
            report.add(&input.name(), shader.warnings().clone());
        }
        Ok(shader)
    }

    /// The options with the entry points of these files.
    pub fn translate_options<'p>(
        &self,
        files: impl IntoIterator<Item = (&'p Path, Stage)>,
    ) -> TranslateOptions {
        files.into_iter().fold(self.translate.clone(), |options, (path, stage)| {
            match EntryPoint::for_stage(&self.flags.metal.entry_point, stage) {
                Some(entry_point) => options.entry_point(stage, entry_point.name(path, stage)),
                None => options,
            }
        })
    }
}

fn compile_options(flags: &SourceOptions) -> Result<CompileOptions> {
    let mut options = CompileOptions::new().spec(flags.spec);
    for name in &flags.extension {
        options = options.extension(name);
    }
    for (at, (name, value)) in flags.define.iter().enumerate() {
        // As with a C compiler, the last definition of a name wins.
        if flags.define[at + 1..].iter().all(|(later, _)| later != name) {
            options = options.define(name, value);
        }
    }
    if let Some(path) = &flags.limits {
        options = options.limits(read_json(path, "limits")?);
    }
    Ok(options)
}

fn translate_options(flags: &MetalOptions) -> Result<TranslateOptions> {
    let mut options = TranslateOptions::new()
        .msl_version(flags.msl_version)
        .platform(flags.platform)
        .render_target(flags.render_target)
        .clip_depth(flags.clip_depth)
        .half_precision(flags.mediump == Mediump::Half)
        .sample_coverage(flags.sample_coverage)
        .default_point_size(!flags.no_default_point_size)
        .rasterizer_discard(flags.rasterizer_discard)
        .line_directives(flags.line_directives);
    for &guard in if flags.no_guards { Guard::ALL } else { &flags.no_guard } {
        options = options.guard(guard, false);
    }
    if let Some(gpu) = flags.gpu {
        options = options.gpu(gpu);
    }
    if let Some(path) = &flags.bindings {
        options = options.bindings(read_json(path, "bindings")?);
    }
    Ok(options)
}

fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T> {
    let text = read_text(path)?;
    // Serde would also fill a struct from an array, by position.
    let parsed = serde_json::from_str::<Map<_, _>>(&text).and_then(|_| serde_json::from_str(&text));
    parsed.with_context(|| format!("the {what} in {} are not valid", path.display()))
}
