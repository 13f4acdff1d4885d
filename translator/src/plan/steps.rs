//! The dispatches that come before the draw of a program with tessellation or a geometry shader, and
//! the scratch buffers that they need.

use bevel_ast::FunctionKind;
use bevel_builtins::{BuiltinVariable, Stage};
use bevel_tree_ops::plan::{
    Amount, Count, CountsWord, DOMAIN_POINT_BYTES, FoundCount, FunctionIndex, GROUP_SIZE, Grid,
    Guards, MetalFunction, Part, Place, Plan, Resources, Role, Scratch, Step, Vertices,
};

use super::resources::DRIVER_UNIFORMS_SLOT;
use super::tree::Tree;

const WORD: u32 = 4;
const HALF: u32 = 2;

/// The buffers that the function of a tree binds, beside the resources of its shader.
pub(super) fn buffers_of(
    plan: &Plan,
    (function, kind): (FunctionIndex, FunctionKind),
    tree: &Tree<'_>,
) -> Vec<Scratch> {
    let edges = plan.buffer_edges.iter().filter(|edge| {
        [&edge.from, &edge.to].into_iter().flatten().any(|end| end.function == function)
    });
    let mut buffers: Vec<_> = edges.map(|edge| edge.buffer).collect();
    match (tree.role, tree.module.stage) {
        (Role::RasterizerFeed, Stage::Geometry) => buffers.push(Scratch::DrawnVertices),
        _ if kind != FunctionKind::Kernel => {}
        (_, Stage::Vertex) => buffers.push(Scratch::VertexList),
        (_, Stage::TessControl) => buffers.push(Scratch::TessellationFactors),
        (_, Stage::TessEvaluation) => buffers.extend([Scratch::DomainPoints, Scratch::Counts]),
        (_, Stage::Geometry) => {
            buffers.push(Scratch::EmittedPrimitives);
            if plan.tessellator.is_some() {
                buffers.push(Scratch::Counts);
                let primitive_id = tree.module.builtin(BuiltinVariable::PrimitiveIdIn);
                buffers.extend(primitive_id.map(|_| Scratch::DomainPoints));
            }
        }
        (_, Stage::Fragment | Stage::Compute) => {}
    }
    buffers
}

/// Adds the generated kernels, and a dispatch for every kernel. The plan has all other functions.
#[cold]
pub(super) fn add_dispatches(plan: &mut Plan, vertices: Vertices, reads_attributes: bool) {
    let patches = Amount::each(Count::Primitives);
    if let Some(kernel) = plan.shader(Stage::Vertex) {
        let grid = Grid::Threads([Count::ListedVertices, Count::Instances].map(Amount::each));
        let (part, threads_per_group) = (Part::Whole, [GROUP_SIZE, 1, 1]);
        plan.steps.push(Step::Dispatch { kernel, part, threads_per_group, grid, reads_attributes });
    }
    if let Some((kernel, modes)) = plan.shader(Stage::TessControl).zip(plan.tessellator) {
        let threads = modes.control_points;
        dispatch(plan, (kernel, Part::Whole), threads, row(patches.times(threads)));
    }
    if let (Some(kernel), Vertices::Listed(_)) = (plan.shader(Stage::TessEvaluation), vertices) {
        use Scratch::{Counts, DomainPoints, PatchStarts, TessellationFactors};
        let buffers = [TessellationFactors, PatchStarts, Counts, DomainPoints];
        add_generated(plan, (Role::Tessellator, kernel), buffers, row(patches));
        let grid = Grid::Indirect(CountsWord::EvaluationGroups);
        dispatch(plan, (kernel, Part::Whole), GROUP_SIZE, grid);
    }
    if let Some((kernel, stage)) = plan.shader(Stage::Geometry).zip(plan.geometry) {
        use Scratch::{Counts, DrawnVertices, EmittedPrimitives, EmittedStarts};
        let grid = match plan.tessellator {
            Some(_) => Grid::Indirect(CountsWord::GeometryGroups),
            None => row(patches.times(stage.invocations)),
        };
        dispatch(plan, (kernel, Part::Whole), GROUP_SIZE, grid);
        let buffers = [EmittedPrimitives, EmittedStarts, Counts, DrawnVertices];
        add_generated(plan, (Role::PrimitiveList, kernel), buffers, grid);
    }
}

fn row(threads: Amount) -> Grid {
    Grid::Threads([threads, Amount::ONE])
}

fn dispatch(plan: &mut Plan, (kernel, part): (FunctionIndex, Part), threads: u32, grid: Grid) {
    let (threads_per_group, reads_attributes) = ([threads, 1, 1], false);
    plan.steps.push(Step::Dispatch { kernel, part, threads_per_group, grid, reads_attributes });
}

/// The last of `buffers` is what the kernel makes, whose size the counting finds.
fn add_generated(
    plan: &mut Plan,
    (role, served): (Role, FunctionIndex),
    buffers: [Scratch; 4],
    grid: Grid,
) {
    let mut resources = Resources::new(Place::Slot(DRIVER_UNIFORMS_SLOT));
    resources.scratch = buffers.into_iter().zip((0..).map(Place::Slot)).collect();
    let kernel = FunctionIndex(plan.functions.len());
    plan.functions.push(MetalFunction {
        is_webgl: false,
        kind: FunctionKind::Kernel,
        stage: plan[served].stage,
        role,
        own_name: plan[served].own_name.as_deref().map(|name| role.name_after(name)),
        guards: Guards::all(),
        draw_buffers: 0,
        threadgroup_bytes: 0,
        resources,
    });
    let counting = Part::Counting { leaves_out: buffers[3] };
    dispatch(plan, (kernel, counting), GROUP_SIZE, row(Amount::ONE.times(GROUP_SIZE)));
    dispatch(plan, (kernel, Part::Whole), GROUP_SIZE, grid);
}

/// GL links some sets of stages that no draw can use.
pub(super) fn can_draw(plan: &Plan) -> bool {
    let has = |stage| plan.shader(stage).is_some();
    let stages_fit = (plan.tessellator.zip(plan.geometry))
        .is_none_or(|(modes, stage)| modes.primitive().vertices() == stage.input_vertices);
    has(Stage::Vertex) && has(Stage::TessControl) == has(Stage::TessEvaluation) && stages_fit
}

/// Says how large each buffer is that a function binds, and which counts the kernels find.
#[cold]
pub(super) fn add_sizes(plan: &mut Plan, vertices: Vertices) {
    let patches = Amount::each(Count::Primitives);
    let mut primitives = patches;
    let mut counts = vec![(Scratch::VertexOutputs, Amount::each(Count::Vertices))];
    if let Some(modes) = plan.tessellator {
        primitives = Amount::each(Count::TessellatedPrimitives);
        let corners = primitives.times(modes.primitive().vertices());
        counts.extend([
            (Scratch::ControlOutputs, patches.times(modes.control_points)),
            (Scratch::PatchOutputs, patches),
            (
                Scratch::TessellationFactors,
                patches.times(HALF * modes.levels().iter().sum::<u32>()),
            ),
            (Scratch::PatchStarts, patches.times(WORD)),
            (Scratch::DomainPoints, corners.times(DOMAIN_POINT_BYTES)),
            (Scratch::EvaluationOutputs, corners),
        ]);
        if let Vertices::Listed(_) = vertices {
            let (word, at_most) = (CountsWord::TessellatedPrimitives, modes.most_primitives());
            let at_most = patches.times(at_most);
            plan.found_counts.push(FoundCount { count: primitives.count, word, at_most });
        }
    }
    if let Some(stage) = plan.geometry {
        let invocations = primitives.times(stage.invocations);
        primitives = invocations.times(stage.max_primitives());
        let corners = Amount::each(Count::DrawnPrimitives).times(stage.output.vertices());
        counts.extend([
            (Scratch::GeometryOutputs, invocations.times(stage.max_vertices.max(1))),
            (Scratch::EmittedPrimitives, invocations.times(stage.max_primitives() + 1).times(WORD)),
            (Scratch::EmittedStarts, invocations.times(WORD)),
            (Scratch::DrawnVertices, corners.times(WORD)),
        ]);
    }
    if let Vertices::Listed(_) = vertices {
        let (count, word) = (Count::DrawnPrimitives, CountsWord::DrawnPrimitives);
        plan.found_counts.push(FoundCount { count, word, at_most: primitives });
        counts.push((Scratch::Counts, Amount::ONE.times(CountsWord::End.offset())));
    }
    let bound = || plan.functions.iter().flat_map(|function| &function.resources.scratch);
    counts.retain(|(buffer, _)| bound().any(|(known, _)| known == buffer));
    // So far the buffers of edges are counted in records, and the others in bytes.
    for (buffer, size) in &mut counts {
        if let Some(edge) = plan.buffer_edges.iter().find(|edge| edge.buffer == *buffer) {
            *size = size.times(edge.stride);
        }
    }
    plan.scratch = counts;
}
