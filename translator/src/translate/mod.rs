//! Takes each stage of a linked program through the passes and the printer.

mod entry_point;
mod interface;
mod output;
mod resources;
mod slots;
mod stack;
mod target_limits;

use bevel_ast::{
    Code, Module, Name, Qualifiers, Span, Storage, Target, TypeId, Variable, VariableId,
};
use bevel_builtins::{BuiltinVariable, Limit, Precision};
use bevel_front::SourceMap;
use bevel_msl::{PrintOptions, Printed};
use bevel_tree_ops::{Capture, Config, FeedbackBuffer, Guards, Hooks, Slots};

pub use self::output::{Msl, SourceMapping, Translation};
use self::resources::Resources;
pub(crate) use self::stack::with_stack_for;
use crate::link::{Captured, Linked, LinkedStage};
use crate::reflection::StageInterface;
use crate::shader::Compiled;
use crate::{Diagnostic, Gpu, Platform, SourceFile, Spec, Stage, TranslateOptions};

/// A failure of the translation. It is boxed to keep the results of the hot path small.
type Failure = Box<Diagnostic>;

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
    let mut reflection = program.reflect();
    let mut stages = Vec::with_capacity(program.stages.len());
    for stage in &program.stages {
        let is_vertex = stage.shader.stage == Stage::Vertex;
        let feedback = if is_vertex { &program.feedback[..] } else { &[] };
        let run = || translate_stage(stage, feedback, options);
        let (msl, interface) = with_stack_for(&stage.shader.module, run)??;
        *match msl.stage {
            Stage::Vertex => &mut reflection.vertex,
            Stage::Fragment => &mut reflection.fragment,
            Stage::Compute => &mut reflection.compute,
        } = Some(interface);
        stages.push(msl);
    }
    Ok(Translation { stages, reflection })
}

fn translate_stage(
    stage: &LinkedStage,
    feedback: &[Captured],
    options: &TranslateOptions,
) -> Result<(Msl, StageInterface), Failure> {
    let shader = &*stage.shader;
    let located = |error| Box::new(Diagnostic::located(error, &shader.sources));
    let entry_point = entry_point::checked(options, shader.stage)?;

    let mut module = linked_module(stage);
    bevel_tree_ops::prune(&mut module);
    target_limits::check(stage, &module, options.gpu)?;
    let flat_varyings = interface::has_flat_varyings(shader.stage, &module);
    let resources = Resources::bind(shader, &module, feedback, options)?;
    let mut config = config(shader, options, resources.slots());
    config.feedback = feedback_buffers(&mut module, feedback, &resources);

    let mut dump = None;
    let mut observe = |pass: &'static str, module: &Module| {
        if options.dump_after.as_deref() == Some(pass) {
            dump = Some(bevel_msl::dump(module));
        }
    };
    let mut hooks = Hooks { skip: options.skip_pass.as_deref(), after_pass: Some(&mut observe) };
    let mut needs = bevel_tree_ops::lower(&mut module, &config, &mut hooks).map_err(located)?;

    let locate = |span| line_of(span, &shader.sources);
    let printing = PrintOptions {
        entry_point,
        locate: options.line_directives.then_some(&locate),
        mappings: options.source_map,
        exact_math: needs.exact_math,
        no_contraction: needs.no_contraction,
    };
    let printed = bevel_msl::print(&module, &printing).map_err(located)?;
    needs.exact_math |= printed.has_non_finite;
    let interface =
        StageInterface { flat_varyings, ..interface::describe(shader, resources, &needs, options) };
    let source_map = source_map(&printed, &shader.sources);
    Ok((Msl { stage: shader.stage, text: printed.source, source_map, dump }, interface))
}

/// A copy of the shader's tree, with what linking decided written into it.
fn linked_module(stage: &LinkedStage) -> Module {
    let mut module = stage.shader.module.clone();
    for placement in &stage.placements {
        let layout = &mut module[placement.variable].qualifiers.layout;
        layout.location = Some(placement.location);
        layout.index = layout.index.or(Some(placement.index).filter(|&index| index != 0));
    }
    for &varying in &stage.unused_varyings {
        let variable = &mut module[varying];
        variable.storage = Storage::Global;
        variable.qualifiers =
            Qualifiers { precise: variable.qualifiers.precise, ..Qualifiers::default() };
    }
    module
}

fn config(shader: &Compiled, options: &TranslateOptions, slots: Slots) -> Config {
    let usual_gpu = if options.platform == Platform::Ios { Gpu::Apple } else { Gpu::Any };
    Config {
        target: Target {
            version: options.msl_version.internal(),
            platform: options.platform.internal(),
            gpu: options.gpu.unwrap_or(usual_gpu).internal(),
        },
        render_target: options.render_target.internal(),
        clip_depth: options.clip_depth.internal(),
        guards: if shader.spec == Spec::Gles { options.guards } else { Guards::all() },
        half_precision: options.half_precision,
        sample_coverage: options.sample_coverage,
        default_point_size: options.default_point_size,
        rasterizer_discard: options.rasterizer_discard,
        draw_buffers: shader.limit(Limit::MaxDrawBuffers).min(target_limits::COLORS) as u32,
        slots,
        feedback: Vec::new(),
    }
}

fn feedback_buffers(
    module: &mut Module,
    feedback: &[Captured],
    resources: &Resources,
) -> Vec<FeedbackBuffer> {
    let mut capture = |captured: &Captured| Capture {
        variable: captured.variable.unwrap_or_else(|| declare_position(module)),
        path: captured.path.clone(),
    };
    let buffers = resources.feedback.iter().map(|buffer| {
        let own = feedback.iter().filter(|captured| captured.entry.buffer == buffer.buffer);
        FeedbackBuffer { slot: buffer.slot, captures: own.map(&mut capture).collect() }
    });
    buffers.collect()
}

fn declare_position(module: &mut Module) -> VariableId {
    let id = module.variables.add(Variable {
        builtin: Some(BuiltinVariable::Position),
        precision: Precision::High,
        ..Variable::new(Name::generated("gl_Position"), TypeId::VEC4, Storage::Output)
    });
    module.globals.push(id);
    id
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
