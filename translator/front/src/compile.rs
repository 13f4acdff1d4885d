//! The whole front end, from text to a checked tree.

use std::sync::Arc;

use bevel_ast::{Diagnostic, Module, Span};

use crate::check::{Builder, Setting};
use crate::leniency::Leniency;
use crate::{Options, Preprocessed, SourceMap, foreign_language, parse, preprocess, vulkan};

/// What the front end makes of a shader.
#[derive(Debug)]
pub struct Compiled {
    /// Present if no diagnostic is an error.
    pub module: Option<Module>,
    /// In the order of the source, and then those about the shader as a whole.
    pub diagnostics: Vec<Diagnostic>,
    pub source_map: SourceMap,
}

/// Preprocesses, parses and checks a shader.
pub fn compile(source: &str, options: &Options<'_>) -> Compiled {
    let mut compiled = check(preprocess(source, options), options);
    if compiled.module.is_none()
        && let Some(cause) = foreign_language(source)
    {
        compiled.diagnostics = vec![cause];
    }
    compiled
}

/// Parses and checks the tokens.
pub(crate) fn check(preprocessed: Preprocessed, options: &Options<'_>) -> Compiled {
    let Preprocessed { mut tokens, version, names, extensions, source_map, diagnostics, .. } =
        preprocessed;
    if preprocessed.abandoned {
        return Compiled { module: None, diagnostics, source_map };
    }
    let limits = options.limits.for_shader(version, extensions.available);
    let Options { spec, stage, .. } = *options;
    let setting = Setting {
        names: &Arc::new(names),
        tokens: tokens.len(),
        spec,
        stage,
        version,
        leniency: Leniency::of(options),
        desktop_version: preprocessed.desktop_version,
        limits: &limits,
        directives: &extensions,
    };
    let (mut module, mut diagnostics) = if spec.is_vulkan() {
        vulkan::remove_hints(&mut tokens, setting);
        vulkan::check(&tokens, setting, options.specializations, diagnostics)
    } else {
        parse::parse(Builder::new(setting, diagnostics), &tokens).finish()
    };
    diagnostics.sort_by_cached_key(|it| (it.span == Span::NONE, source_map.reading_order(it.span)));
    if let Some(module) = &mut module {
        module.modes.invariant_all = preprocessed.invariant_all.is_some();
    }
    Compiled { module, diagnostics, source_map }
}
