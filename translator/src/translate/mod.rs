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

pub(crate) fn translate(
    program: &Linked,
    options: &TranslateOptions,
) -> Result<Translation, Failure> {
    options.check_views()?;
    let options = &*plan::with_declared_slots(program, options);
    let (mut plan, trees) = plan::make(program, options)?;
    let for_vulkan =
        trees.iter().zip(&plan.functions).take_while(|_| built::VULKAN && plan.state.is_vulkan);
    let mut bases = for_vulkan.map(vulkan::describe).collect::<Vec<_>>().into_iter();
    let mut trees = trees.into_iter();
    let mut functions = Vec::with_capacity(plan.functions.len());
    for function in (0..plan.functions.len()).map(FunctionIndex) {
        functions.push(match trees.next() {
            Some(tree) => translate_tree(tree, (&plan, function), options)?,
            None => generated_kernel(program, (&plan, function)),
        });
    }
    let mut reflection = program.reflect();
    steps::describe(&plan, &mut reflection);
    let (mut stages, mut generated) = (Vec::with_capacity(program.stages.len()), Vec::new());
    for (position, (msl, needs)) in functions.into_iter().enumerate() {
        let function = FunctionIndex(position);
        interface::describe(
            &mut reflection,
            (&mut plan, function),
            &needs,
            (&msl.text, bases.next()),
        );
        if plan[function].role == Role::Shader { &mut stages } else { &mut generated }.push(msl);
    }
    family::check(&reflection, options)?;
    Ok(Translation { stages, generated, reflection })
}

fn generated_kernel(program: &Linked, (plan, index): (&Plan, FunctionIndex)) -> (Msl, Needs) {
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
    (Msl { stage, role, text, source_map, changes, dump }, kernels::needs())
}

fn translate_tree(
    Tree { stage, mut module, .. }: Tree<'_>,
    (plan, function): (&Plan, FunctionIndex),
    options: &TranslateOptions,
) -> Result<(Msl, Needs), Failure> {
    let shader = &*stage.shader;
    let located = |error| Box::new(Diagnostic::located(error, &shader.sources));
    let mut dump = None;
    let mut recorder = (INSPECT && options.show_passes).then(|| Recorder::new(&module));
    let mut observe = |pass: &'static str, module: &Module| {
        recorder.iter_mut().for_each(|recorder| recorder.observe(pass, module));
        if options.dump_after.as_deref() == Some(pass) {
            dump = Some(bevel_msl::dump(module));
        }
    };
    let after_pass = (INSPECT && (options.dump_after.is_some() || options.show_passes))
        .then_some(&mut observe as _);
    let mut hooks = Hooks { skip: options.skip_pass.as_deref(), after_pass };
    let mut needs =
        bevel_tree_ops::lower(&mut module, (plan, function), &mut hooks).map_err(located)?;

    let locate = |span| lines::line_of(span, &shader.sources);
    let printing = PrintOptions {
        entry_point: plan[function].own_name.as_deref(),
        locate: options.line_directives.then_some(&locate),
        mappings: INSPECT && options.source_map,
        exact_math: needs.exact_math,
        no_contraction: needs.no_contraction,
    };
    let printed = bevel_msl::print(&module, &printing).map_err(located)?;
    needs.threadgroup_bytes = shader.shared_bytes() as u32;
    needs.exact_math |= printed.has_non_finite;
    let source_map = lines::source_map(&printed, &shader.sources);
    let (stage, role) = (shader.stage, steps::role(&plan[function]));
    let changes = recorder.map_or(Ok(Vec::new()), Recorder::finish)?;
    Ok((Msl { stage, role, text: printed.source, source_map, changes, dump }, needs))
}
