//! Makes the pipeline plan from a linked program and the options.

mod entry_point;
mod resources;
mod slots;
mod target_limits;

use bevel_ast::{FunctionKind, Module, Name, Qualifiers, Storage, Target, TypeId, Variable};
use bevel_builtins::{BuiltinVariable, Limit, Precision};
use bevel_tree_ops::plan::{
    DrawState, Edge, End, FunctionIndex, Guards, MetalFunction, Plan, Step, Transport, channels_of,
};

use crate::link::{Captured, Linked, LinkedStage};
use crate::{Diagnostic, Gpu, Platform, Spec, Stage, TranslateOptions};

/// A failure of the translation. It is boxed to keep the results of the hot path small.
pub(crate) type Failure = Box<Diagnostic>;

/// The plan, and the tree that each of its functions starts from.
pub(crate) fn make(
    program: &Linked,
    options: &TranslateOptions,
) -> Result<(Plan, Vec<Module>), Failure> {
    let usual_gpu = if options.platform == Platform::Ios { Gpu::Apple } else { Gpu::Any };
    let mut plan = Plan {
        target: Target {
            version: options.msl_version.internal(),
            platform: options.platform.internal(),
            gpu: options.gpu.unwrap_or(usual_gpu).internal(),
        },
        state: DrawState {
            render_target: options.render_target.internal(),
            clip_depth: options.clip_depth.internal(),
            sample_coverage: options.sample_coverage,
            default_point_size: options.default_point_size,
        },
        half_precision: options.half_precision,
        ..Plan::default()
    };
    let mut modules = Vec::with_capacity(program.stages.len());
    let (mut from, mut to) = (None, None);
    for stage in &program.stages {
        let (kind, feedback) = match stage.shader.stage {
            Stage::Vertex => (FunctionKind::Vertex, &program.feedback[..]),
            Stage::Fragment => (FunctionKind::Fragment, &[][..]),
            Stage::Compute => (FunctionKind::Kernel, &[][..]),
        };
        let module = reachable_tree(stage, feedback);
        let function = FunctionIndex(plan.functions.len());
        plan.functions.push(metal_function(kind, stage, &module, feedback, options)?);
        let end = |storage| Some(End { function, channels: channels_of(&module, storage) });
        match stage.shader.stage {
            Stage::Vertex => from = end(Storage::Output),
            Stage::Fragment => to = end(Storage::Input),
            Stage::Compute => {
                let threads_per_group = module.modes.local_size.expect("linking needs a size");
                plan.steps.push(Step::Dispatch { kernel: function, threads_per_group });
            }
        }
        modules.push(module);
    }
    if from.is_some() || to.is_some() {
        let [vertex, fragment] = [&from, &to].map(|end| end.as_ref().map(|end| end.function));
        let can_discard = options.rasterizer_discard || !program.feedback.is_empty();
        plan.steps.push(Step::Draw { vertex, fragment, can_discard });
        plan.edges.push(Edge { transport: Transport::StageIn, from, to });
    }
    Ok((plan, modules))
}

fn metal_function(
    kind: FunctionKind,
    stage: &LinkedStage,
    module: &Module,
    feedback: &[Captured],
    options: &TranslateOptions,
) -> Result<MetalFunction, Failure> {
    let shader = &*stage.shader;
    let own_name = entry_point::checked(options, shader.stage)?.map(str::to_owned);
    target_limits::check(stage, module, options.gpu)?;
    Ok(MetalFunction {
        kind,
        stage: shader.stage.internal(),
        own_name,
        guards: if shader.spec == Spec::Gles { options.guards } else { Guards::all() },
        draw_buffers: shader.limit(Limit::MaxDrawBuffers).min(target_limits::COLORS) as u32,
        resources: resources::bind(shader, module, feedback, options)?,
    })
}

/// A copy of what `main` can reach in the shader's tree, with what linking decided written into it.
fn reachable_tree(stage: &LinkedStage, feedback: &[Captured]) -> Module {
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
    bevel_tree_ops::prune(&mut module);
    if feedback.iter().any(|captured| captured.variable.is_none()) {
        declare_position(&mut module);
    }
    module
}

/// Feedback can capture the position of a shader that never names it.
fn declare_position(module: &mut Module) {
    let id = module.variables.add(Variable {
        builtin: Some(BuiltinVariable::Position),
        precision: Precision::High,
        ..Variable::new(Name::generated("gl_Position"), TypeId::VEC4, Storage::Output)
    });
    module.globals.push(id);
}
