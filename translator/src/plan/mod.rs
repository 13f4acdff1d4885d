//! Makes the pipeline plan from a linked program and the options.

mod argument_buffer;
mod declared_slots;
mod entry_point;
mod multiview;
mod packing;
mod pixel_local;
mod records;
mod resources;
mod route;
mod slots;
mod state;
mod steps;
mod target_limits;
mod tree;
mod varyings;
mod views;
mod vulkan;

use bevel_ast::{FunctionKind, Module, Storage, Target};
use bevel_builtins::{Limit, built};
use bevel_tree_ops::plan::{
    DepthFormat, FunctionIndex, Grid, Guards, MetalFunction, Part, Plan, Primitive, Role, Step,
    Vertices,
};

pub(crate) use self::declared_slots::with_declared_slots;
pub(crate) use self::target_limits::{BUFFERS, SAMPLERS, THREADGROUP_BYTES};
pub(crate) use self::tree::Tree;
use self::tree::WholeShader;
use crate::link::{Captured, Linked};
use crate::{Diagnostic, Gpu, Platform, Stage, TranslateOptions};

/// A failure of the translation. It is boxed to keep the results of the hot path small.
pub(crate) type Failure = Box<Diagnostic>;

/// `modules` are what [`Linked::take_trees`] gave.
pub(crate) fn make<'a>(
    (program, modules): (&'a Linked, Vec<Module>),
    options: &TranslateOptions,
) -> Result<(Plan, Vec<Tree<'a>>), Failure> {
    let usual_gpu = if options.platform == Platform::Ios { Gpu::Apple } else { Gpu::Any };
    let mut plan = Plan {
        target: Target {
            version: options.msl_version.internal(),
            platform: options.platform.internal(),
            gpu: options.gpu.unwrap_or(usual_gpu).internal(),
        },
        state: state::of(program, options),
        half_precision: options.half_precision,
        ..Plan::default()
    };
    let mut trees = shader_trees(program, modules);
    if built::VULKAN && plan.state.is_vulkan {
        vulkan::adapt(&mut plan.state, &mut trees);
    }
    let has_kernels = built::STAGES
        && program.last_vertex_stage().is_some_and(|it| it.shader.stage != Stage::Vertex);
    multiview::choose(&mut plan, program, &trees)?;
    let mut vertices = Vertices::Callers;
    if has_kernels {
        let needs_list = options.count_primitives || !program.feedback.is_empty();
        vertices = route::choose(&mut plan, &mut trees, needs_list)?;
        plan.buffer_edges = records::edges(&mut trees);
    }
    let (mut vertex, mut fragment) = (None, None);
    plan.functions.reserve_exact(trees.len());
    for (position, tree) in trees.iter_mut().enumerate() {
        let (function, kind) = (FunctionIndex(position), kind(tree, has_kernels, vertices));
        if kind.feeds_rasterizer() && vertices.primitive().is_some_and(|it| it != Primitive::Point)
        {
            route::drop_point_size(&mut tree.module);
        }
        let feedback = if kind.feeds_rasterizer() { &program.feedback[..] } else { &[] };
        plan.functions.push(metal_function(&plan, (function, kind), tree, feedback, options)?);
        fit_tree(&plan, function, tree)?;
        match kind {
            FunctionKind::Vertex | FunctionKind::PostTessellation { .. } => vertex = Some(function),
            FunctionKind::Fragment => fragment = Some(function),
            FunctionKind::Kernel => {
                let size = tree.module.modes.local_size;
                plan.steps.extend(size.map(|size| compute_dispatch(function, size)));
            }
        }
    }
    if has_kernels {
        steps::add_dispatches(&mut plan, vertices, reads_attributes(&trees[0]));
        if steps::can_draw(&plan) {
            steps::add_sizes(&mut plan, vertices);
        }
    }
    if vertex.is_some() || fragment.is_some() {
        let can_discard = options.rasterizer_discard
            || !program.feedback.is_empty()
            || plan.state.is_open && vertex.is_some_and(|it| state::can_store(&plan[it]));
        plan.steps.push(Step::Draw { vertex, fragment, can_discard, vertices });
        plan.edges = vec![varyings::edge(&plan, &mut trees, [vertex, fragment])?];
    }
    Ok((plan, trees))
}

fn shader_trees(program: &Linked, modules: Vec<Module>) -> Vec<Tree<'_>> {
    let last = program.last_vertex_stage().map(|stage| stage.shader.stage);
    let mut trees = Vec::with_capacity(modules.len());
    for (stage, module) in program.stages.iter().zip(modules) {
        let feedback = if Some(stage.shader.stage) == last { &program.feedback[..] } else { &[] };
        let whole = WholeShader::default();
        trees.push_mut(Tree { stage, role: Role::Shader, module, whole }).prepare(feedback);
    }
    trees
}

/// Writes into a function's tree what follows from its resources.
fn fit_tree(plan: &Plan, function: FunctionIndex, tree: &mut Tree<'_>) -> Result<(), Failure> {
    multiview::check_inputs(plan, function, tree)?;
    pixel_local::keep_order(plan, function, tree)?;
    let has_depth = |format| plan[function].resources.has_depth(format);
    let modes = &mut tree.module.modes;
    modes.depth_textures =
        built::VULKAN && plan.state.is_vulkan && vulkan::has_depth_view(&plan[function]);
    modes.mixed_depth_formats =
        has_depth(DepthFormat::FixedPoint) && (plan.state.is_open || has_depth(DepthFormat::Float));
    Ok(())
}

const fn compute_dispatch(kernel: FunctionIndex, threads_per_group: [u32; 3]) -> Step {
    let (part, grid, reads_attributes) = (Part::Whole, Grid::Callers, false);
    Step::Dispatch { kernel, part, threads_per_group, grid, reads_attributes }
}

fn kind(tree: &Tree<'_>, has_kernels: bool, vertices: Vertices) -> FunctionKind {
    match (tree.stage.shader.stage, vertices) {
        _ if tree.role == Role::RasterizerFeed => FunctionKind::Vertex,
        (Stage::Vertex, _) if !has_kernels => FunctionKind::Vertex,
        (Stage::TessEvaluation, Vertices::Patches(modes)) => FunctionKind::PostTessellation {
            domain: modes.domain,
            control_points: modes.control_points,
        },
        (Stage::Fragment, _) => FunctionKind::Fragment,
        (
            Stage::Vertex
            | Stage::TessControl
            | Stage::TessEvaluation
            | Stage::Geometry
            | Stage::Compute,
            _,
        ) => FunctionKind::Kernel,
    }
}

fn reads_attributes(Tree { module, .. }: &Tree<'_>) -> bool {
    module
        .globals
        .iter()
        .any(|&id| module[id].storage == Storage::Input && module[id].builtin.is_none())
}

fn metal_function(
    plan: &Plan,
    (function, kind): (FunctionIndex, FunctionKind),
    tree: &Tree<'_>,
    feedback: &[Captured],
    options: &TranslateOptions,
) -> Result<MetalFunction, Failure> {
    let (shader, role) = (&*tree.stage.shader, tree.role);
    let own_name = entry_point::checked(options, shader.stage)?
        .map(|name| if role == Role::Shader { name.to_owned() } else { role.name_after(name) });
    target_limits::check(tree)?;
    let scratch = steps::buffers_of(plan, (function, kind), tree);
    Ok(MetalFunction {
        kind,
        stage: shader.stage.internal(),
        role,
        own_name,
        is_webgl: shader.spec.is_webgl(),
        guards: if shader.spec.is_webgl() {
            Guards::all()
        } else {
            options.guards - Guards::ZERO_ABSENT_ALPHA
        },
        draw_buffers: shader.limit(Limit::MaxDrawBuffers).min(target_limits::COLORS) as u32,
        threadgroup_bytes: target_limits::threadgroup_bytes(tree)?,
        resources: resources::bind(tree, plan.target, (feedback, &scratch), options)?,
    })
}
