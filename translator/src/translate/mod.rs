//! Takes each function of a program's plan through the passes and the printer.

mod interface;
mod output;

use bevel_ast::{Code, Module, Span};
use bevel_front::SourceMap;
use bevel_msl::{PrintOptions, Printed};
use bevel_tree_ops::plan::{FunctionIndex, Plan};
use bevel_tree_ops::{Hooks, Needs};

pub use self::output::{Msl, SourceMapping, Translation};
use crate::link::Linked;
use crate::plan::{self, Failure};
use crate::shader::Compiled;
use crate::{Diagnostic, SourceFile, TranslateOptions};

/// The names of the tree passes, in order. They may change between releases.
///
/// ```
/// use bevel::{CompileOptions, Stage, TranslateOptions};
///
/// let shader = bevel::compile("void main() {}", Stage::Vertex, &CompileOptions::new())?;
/// let last = bevel::passes().last().unwrap();
/// let translation = shader.translate(&TranslateOptions::new().dump_after(last))?;
/// assert!(translation.stages()[0].dump().is_some());
/// # Ok::<(), bevel::Diagnostics>(())
/// ```
pub fn passes() -> impl Iterator<Item = &'static str> {
    bevel_tree_ops::pass_names()
}

pub(crate) fn translate(
    program: &Linked,
    options: &TranslateOptions,
) -> Result<Translation, Failure> {
    for name in [&options.dump_after, &options.skip_pass].into_iter().flatten() {
        if !passes().any(|pass| pass == name) {
            let known = passes().collect::<Vec<_>>().join(", ");
            let error = Diagnostic::general(Code::InvalidOption, format!("unknown pass `{name}`"));
            return Err(error.with_help(format!("the passes are {known}")).into());
        }
    }
    let (mut plan, modules) = plan::make(program, options)?;
    let mut reflection = program.reflect();
    let mut stages = Vec::with_capacity(modules.len());
    for (at, (module, stage)) in modules.into_iter().zip(&program.stages).enumerate() {
        let function = FunctionIndex(at);
        let (msl, needs) = translate_function(module, (&plan, function), &stage.shader, options)?;
        interface::describe(&mut reflection, (&mut plan, function), &needs, options);
        stages.push(msl);
    }
    Ok(Translation { stages, reflection })
}

fn translate_function(
    mut module: Module,
    (plan, function): (&Plan, FunctionIndex),
    shader: &Compiled,
    options: &TranslateOptions,
) -> Result<(Msl, Needs), Failure> {
    let located = |error| Box::new(Diagnostic::located(error, &shader.sources));
    let mut dump = None;
    let mut observe = |pass: &'static str, module: &Module| {
        if options.dump_after.as_deref() == Some(pass) {
            dump = Some(bevel_msl::dump(module));
        }
    };
    let after_pass = options.dump_after.is_some().then_some(&mut observe as _);
    let mut hooks = Hooks { skip: options.skip_pass.as_deref(), after_pass };
    let mut needs =
        bevel_tree_ops::lower(&mut module, (plan, function), &mut hooks).map_err(located)?;

    let locate = |span| line_of(span, &shader.sources);
    let printing = PrintOptions {
        entry_point: plan[function].own_name.as_deref(),
        locate: options.line_directives.then_some(&locate),
        mappings: options.source_map,
        exact_math: needs.exact_math,
        no_contraction: needs.no_contraction,
    };
    let printed = bevel_msl::print(&module, &printing).map_err(located)?;
    needs.exact_math |= printed.has_non_finite;
    let source_map = source_map(&printed, &shader.sources);
    Ok((Msl { stage: shader.stage, text: printed.source, source_map, dump }, needs))
}

/// The file and line to name in a `#line` directive. A `#line` in the GLSL counts only if it
/// names a file, since the line must be one of the file that is named.
fn line_of(span: Span, sources: &SourceMap) -> Option<(String, u32)> {
    (span != Span::NONE).then(|| {
        let (file, logical) = (sources.file_at(span.start), sources.logical_line(span.start));
        match logical.name {
            Some(name) => (name.to_string(), logical.line),
            None => (file.name.clone(), file.line_at(span.start)),
        }
    })
}

fn source_map(printed: &Printed, sources: &SourceMap) -> Vec<SourceMapping> {
    let (mut counted, mut msl_line) = (0, 1);
    let from_source = printed.mappings.iter().filter(|(_, span)| *span != Span::NONE);
    let mappings = from_source.map(|&(offset, span)| {
        msl_line += printed.source[counted..offset as usize].matches('\n').count() as u32;
        counted = offset as usize;
        let file = sources.file_at(span.start);
        SourceMapping {
            msl_line,
            file: SourceFile::of(file),
            line: file.line_at(span.start),
            range: file.local(span.start)..file.local(span.end),
        }
    });
    mappings.collect()
}
