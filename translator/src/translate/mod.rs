//! Takes each function of a program's plan through the passes and the printer.

mod argument_buffer;
mod changes;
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

use std::sync::Arc;

use bevel_ast::Module;
use bevel_builtins::built;
use bevel_msl::PrintOptions;
use bevel_tree_ops::plan::{FunctionIndex, Plan, Role};
use bevel_tree_ops::{Hooks, Needs};

pub use self::changes::PassChange;
use self::changes::Recorder;
pub use self::output::{Msl, SourceMapping, Translation};
#[cfg(feature = "json")]
pub use self::saved::LoadError;
use crate::features::INSPECT;
use crate::link::Linked;
use crate::plan::{self, Failure, Tree};
use crate::{Diagnostic, TranslateOptions};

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

/// A function's text, with what reflection says of it besides the plan.
struct Function {
    msl: Msl,
    needs: Needs,
    key: String,
    vulkan: vulkan::Interface,
}

pub(crate) fn translate(
    mut program: Arc<Linked>,
    options: &TranslateOptions,
) -> Result<Translation, Failure> {
    options.check_views()?;
    let options = &*plan::with_declared_slots(&program, options);
    let mut reflection = program.reflect();
    let modules = program.take_trees();
    let (mut plan, mut trees) = plan::make((&program, modules), options)?;
    let mut functions = Vec::with_capacity(plan.functions.len());
    for (index, tree) in trees.iter_mut().enumerate() {
        functions.push(translate_tree(tree, (&plan, FunctionIndex(index)), options)?);
    }
    let kernels = (trees.len()..plan.functions.len()).map(FunctionIndex);
    functions.extend(kernels.map(|index| generated_kernel(&program, (&plan, index))));

    steps::describe(&plan, &mut reflection);
    let (mut stages, mut generated) = (Vec::with_capacity(program.stages.len()), Vec::new());
    for (index, function) in (0..).map(FunctionIndex).zip(functions) {
        let msl = interface::describe(&mut reflection, (&mut plan, index), function);
        if plan[index].role == Role::Shader { &mut stages } else { &mut generated }.push(msl);
    }
    family::check(&reflection, options)?;
    Ok(Translation { stages, generated, reflection })
}

fn generated_kernel(program: &Linked, (plan, index): (&Plan, FunctionIndex)) -> Function {
    let function = &plan[index];
    let text = match (function.role, plan.tessellator, plan.geometry) {
        _ if !built::STAGES => unreachable!("only those stages need generated kernels"),
        (Role::Tessellator, Some(modes), _) => kernels::tessellator(plan, function, modes),
        (Role::PrimitiveList, _, Some(stage)) => kernels::primitive_list(plan, function, stage),
        _ => unreachable!("every other function has a tree"),
    };
    let served = plan.shader(function.stage).expect("a generated kernel serves a shader");
    let (stage, role) = (program.stages[served.0].shader.stage, steps::role(function));
    let (source_map, changes, dump) = Default::default();
    let (msl, needs) = (Msl { stage, role, text, source_map, changes, dump }, kernels::needs());
    let key = key::of(&msl.text, &interface::compile_options(plan.target, &needs));
    Function { msl, needs, key, vulkan: vulkan::Interface::default() }
}

fn translate_tree(
    tree: &mut Tree<'_>,
    (plan, function): (&Plan, FunctionIndex),
    options: &TranslateOptions,
) -> Result<Function, Failure> {
    let vulkan = vulkan::describe(tree, &plan[function]);
    let (shader, module) = (&*tree.stage.shader, &mut tree.module);
    let located = |error| Box::new(Diagnostic::located(error, &shader.sources));
    let mut dump = None;
    let mut recorder = (INSPECT && options.show_passes).then(|| Recorder::new(module));
    let mut observe = |pass: &'static str, module: &Module| {
        recorder.iter_mut().for_each(|recorder| recorder.observe(pass, module));
        if options.dump_after.as_deref() == Some(pass) {
            dump = Some(bevel_msl::dump(module));
        }
    };
    let after_pass = (INSPECT && (options.dump_after.is_some() || options.show_passes))
        .then_some(&mut observe as _);
    let mut hooks = Hooks { skip: options.skip_pass.as_deref(), after_pass };
    let mut needs = bevel_tree_ops::lower(module, (plan, function), &mut hooks).map_err(located)?;

    let locate = |span| lines::line_of(span, &shader.sources);
    let printing = PrintOptions {
        entry_point: plan[function].own_name.as_deref(),
        locate: options.line_directives.then_some(&locate),
        mappings: INSPECT && options.source_map,
        exact_math: needs.exact_math,
        no_contraction: needs.no_contraction,
    };
    let printed = bevel_msl::print(module, &printing).map_err(located)?;
    needs.exact_math |= printed.has_non_finite;
    let source_map = lines::source_map(&printed, &shader.sources);
    let (stage, role) = (shader.stage, steps::role(&plan[function]));
    let changes = recorder.map_or(Ok(Vec::new()), Recorder::finish)?;
    let key = key::of(&printed.source, &interface::compile_options(plan.target, &needs));
    let msl = Msl { stage, role, text: printed.source, source_map, changes, dump };
    Ok(Function { msl, needs, key, vulkan })
}
