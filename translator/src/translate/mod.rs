//! Takes each function of a program's plan through the passes and the printer.

mod argument_buffer;
mod cache;
mod changes;
mod code;
mod family;
mod interface;
mod kernels;
mod key;
mod lines;
mod output;
mod requirements;
#[cfg(feature = "json")]
mod saved;
mod steps;
mod vulkan;

use bevel_ast::Module;
use bevel_builtins::built;
use bevel_tree_ops::Hooks;
use bevel_tree_ops::plan::{FunctionIndex, Plan, Role};

pub use self::cache::Cache;
pub use self::changes::PassChange;
use self::changes::Recorder;
use self::code::{Code, Watch};
pub use self::output::{Msl, SourceMapping, Translation};
#[cfg(feature = "json")]
pub use self::saved::LoadError;
use crate::features::INSPECT;
use crate::link::Linked;
use crate::plan::{self, Failure, Tree};
use crate::{Diagnostic, Program, Stage, TranslateOptions};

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

/// A translated function, with what reflection says of it besides the plan.
struct Function {
    stage: Stage,
    code: Code,
    views: Views,
    vulkan: vulkan::Interface,
}

/// What the caller asked to see of the work.
#[derive(Default)]
struct Views {
    source_map: Vec<SourceMapping>,
    changes: Vec<PassChange>,
    dump: Option<String>,
}

pub(crate) fn translate(
    Program(mut program): Program,
    options: &TranslateOptions,
    cache: Option<&Cache>,
) -> Result<Translation, Failure> {
    options.check()?;
    let options = &*plan::with_declared_slots(&program, options);
    let mut reflection = Box::default();
    program.reflect_into(&mut reflection);
    let modules = program.take_trees(|tree| cache.map_or_else(|| tree.clone(), |it| it.copy(tree)));
    let (mut plan, mut trees) = plan::make((&program, modules), options)?;
    steps::describe(&plan, &mut reflection);
    let (mut stages, mut generated) = (Vec::with_capacity(program.stages.len()), Vec::new());
    for index in (0..plan.functions.len()).map(FunctionIndex) {
        let function = match trees.get_mut(index.0) {
            Some(tree) => translate_tree(tree, (&plan, index), options, cache)?,
            None => generated_kernel(&program, (&plan, index)),
        };
        let msl = interface::describe(&mut reflection, (&mut plan, index), function);
        if plan[index].role == Role::Shader { &mut stages } else { &mut generated }.push(msl);
    }
    if let Some(cache) = cache {
        trees.drain(..).rev().for_each(|tree| cache.recycle(tree.module));
    }
    family::check(&reflection, options)?;
    Ok(Translation { stages, generated, reflection })
}

#[cold]
fn generated_kernel(program: &Linked, (plan, index): (&Plan, FunctionIndex)) -> Function {
    let function = &plan[index];
    let text = match (function.role, plan.tessellator, plan.geometry) {
        _ if !built::STAGES => unreachable!("only those stages need generated kernels"),
        (Role::Tessellator, Some(modes), _) => kernels::tessellator(plan, function, modes),
        (Role::PrimitiveList, _, Some(stage)) => kernels::primitive_list(plan, function, stage),
        _ => unreachable!("every other function has a tree"),
    };
    let served = plan.shader(function.stage).expect("a generated kernel serves a shader");
    let (stage, (views, vulkan)) = (program.stages[served.0].shader.stage, Default::default());
    Function { stage, code: Code::new(text, kernels::needs(), plan), views, vulkan }
}

fn translate_tree(
    tree: &mut Tree<'_>,
    (plan, index): (&Plan, FunctionIndex),
    options: &TranslateOptions,
    cache: Option<&Cache>,
) -> Result<Function, Failure> {
    let (shader, vulkan) = (&*tree.stage.shader, vulkan::describe(tree, &plan[index]));
    let has_views = options.source_map || options.show_passes || options.dump_after.is_some();
    let mut views = Views::default();
    let code = if INSPECT && has_views || options.line_directives || options.skip_pass.is_some() {
        watch(tree, (plan, index), options, &mut views)?
    } else {
        let code = match cache {
            Some(cache) => cache.code(tree, (plan, index)),
            None => Code::of(&mut tree.module, (plan, index)),
        };
        code.map_err(|error| Diagnostic::located(error, &shader.sources))?
    };
    Ok(Function { stage: shader.stage, code, views, vulkan })
}

/// As [`Code::of`], with the options that serve debugging.
#[cold]
fn watch(
    Tree { stage, module, .. }: &mut Tree<'_>,
    function: (&Plan, FunctionIndex),
    options: &TranslateOptions,
    views: &mut Views,
) -> Result<Code, Failure> {
    let sources = &stage.shader.sources;
    let mut recorder = (INSPECT && options.show_passes).then(|| Recorder::new(module));
    let mut observe = |pass: &'static str, module: &Module| {
        recorder.iter_mut().for_each(|recorder| recorder.observe(pass, module));
        if options.dump_after.as_deref() == Some(pass) {
            views.dump = Some(bevel_msl::dump(module));
        }
    };
    let (locate, mut offsets) = (|span| lines::line_of(span, sources), Vec::new());
    let watch = Watch {
        hooks: Hooks {
            skip: options.skip_pass.as_deref(),
            after_pass: if INSPECT { Some(&mut observe) } else { None },
        },
        locate: options.line_directives.then_some(&locate),
        mappings: (INSPECT && options.source_map).then_some(&mut offsets),
    };
    let code = Code::watched(module, function, watch);
    let code = code.map_err(|error| Diagnostic::located(error, sources))?;
    if INSPECT {
        views.source_map = lines::source_map(&code.text, &offsets, sources);
    }
    views.changes = recorder.map_or(Ok(Vec::new()), Recorder::finish)?;
    Ok(code)
}
