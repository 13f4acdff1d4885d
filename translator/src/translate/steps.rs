//! Describes the plan's steps to the runtime, for a draw that takes more than one.

use bevel_ast::{Spacing, Winding};
use bevel_builtins::{Stage, built};
use bevel_tree_ops::plan::{self, FunctionIndex, Grid, Part, Plan, Scratch, Vertices};

use super::kernels::COUNT_SUFFIX;
use crate::reflection::{
    self, Amount, Count, FoundCount, IndirectArguments, Partition, Patches, Primitive, Reflection,
    Role, ScratchBuffer, Step, StepBuffer, StepKind,
};

pub(super) fn describe(plan: &Plan, reflection: &mut Reflection) {
    if !built::STAGES || !plan.has_steps() {
        return;
    }
    let sized = |(buffer, size): &(Scratch, plan::Amount)| ScratchBuffer {
        name: buffer.name().into(),
        size: amount(*size),
    };
    reflection.scratch_buffers = plan.scratch.iter().map(sized).collect();
    reflection.found_counts = (plan.found_counts.iter())
        .map(|found| FoundCount {
            name: count(found.count)[0],
            buffer: Scratch::Counts.name().into(),
            offset: found.word.offset(),
            at_most: amount(found.at_most),
        })
        .collect();
    reflection.steps = plan.steps.iter().filter_map(|&one| step(plan, one)).collect();
    let patches = reflection.steps.iter().find_map(|step| step.patches.as_ref());
    reflection.requires.tessellation_factor = patches.map_or(0, |patches| patches.max_factor);
}

pub(super) fn role(function: &plan::MetalFunction) -> Role {
    match function.role {
        plan::Role::Shader => match function.stage {
            Stage::Vertex => Role::Vertex,
            Stage::TessControl => Role::TessControl,
            Stage::TessEvaluation => Role::TessEvaluation,
            Stage::Geometry => Role::Geometry,
            Stage::Fragment => Role::Fragment,
            Stage::Compute => Role::Compute,
        },
        plan::Role::Tessellator => Role::Tessellator,
        plan::Role::PrimitiveList => Role::PrimitiveList,
        plan::Role::RasterizerFeed => Role::RasterizerFeed,
    }
}

fn step(plan: &Plan, step: plan::Step) -> Option<Step> {
    Some(match step {
        plan::Step::Dispatch { kernel, part, threads_per_group, grid, reads_attributes } => {
            let mut step = of_function(plan, kernel, part);
            step.threads_per_group = Some(threads_per_group);
            step.reads_attributes = reads_attributes;
            match grid {
                Grid::Callers => {}
                Grid::Threads(sides) => step.threads = sides.map(amount).into(),
                Grid::Indirect(word) => step.indirect = Some(arguments(word)),
            }
            step
        }
        plan::Step::Draw { vertex, vertices, .. } => {
            let step = of_function(plan, vertex?, Part::Whole);
            match vertices {
                Vertices::Callers => return None,
                Vertices::Patches(modes) => {
                    Step { kind: StepKind::DrawPatches, patches: Some(patches(modes)), ..step }
                }
                Vertices::Listed(shape) => Step {
                    kind: StepKind::DrawIndirect,
                    indirect: Some(arguments(plan::CountsWord::Draw)),
                    primitive: Some(primitive(shape)),
                    writes_layer: plan.geometry.is_some_and(|stage| stage.layer.is_some()),
                    ..step
                },
            }
        }
    })
}

fn of_function(plan: &Plan, index: FunctionIndex, part: Part) -> Step {
    let function = &plan[index];
    let suffix = if let Part::Counting { .. } = part { COUNT_SUFFIX } else { "" };
    let buffers = (function.resources.scratch.iter())
        .filter(|&&(buffer, _)| part != Part::Counting { leaves_out: buffer })
        .map(|(buffer, place)| StepBuffer { name: buffer.name().into(), slot: place.slot() });
    Step {
        function: role(function),
        entry_point: [function.name(), suffix].concat(),
        buffers: buffers.collect(),
        ..Step::default()
    }
}

fn arguments(word: plan::CountsWord) -> IndirectArguments {
    IndirectArguments { buffer: Scratch::Counts.name().into(), offset: word.offset() }
}

fn patches(modes: plan::Tessellator) -> Patches {
    Patches {
        count: amount(plan::Amount::each(plan::Count::Primitives)),
        control_points: modes.control_points,
        factors: Scratch::TessellationFactors.name().into(),
        partition: match modes.spacing {
            Spacing::Equal => Partition::Integer,
            Spacing::FractionalEven => Partition::FractionalEven,
            Spacing::FractionalOdd => Partition::FractionalOdd,
        },
        winding: match modes.winding {
            Winding::Ccw => reflection::Winding::CounterClockwise,
            Winding::Cw => reflection::Winding::Clockwise,
        },
        max_factor: modes.max_level,
    }
}

const fn primitive(shape: plan::Primitive) -> Primitive {
    match shape {
        plan::Primitive::Point => Primitive::Point,
        plan::Primitive::Line => Primitive::Line,
        plan::Primitive::Triangle => Primitive::Triangle,
    }
}

fn amount(amount: plan::Amount) -> Amount {
    Amount { factor: amount.factor, times: count(amount.count).into() }
}

const fn count(count: plan::Count) -> &'static [Count] {
    match count {
        plan::Count::One => &[],
        plan::Count::Instances => &[Count::Instances],
        plan::Count::ListedVertices => &[Count::Vertices],
        plan::Count::Vertices => &[Count::Vertices, Count::Instances],
        plan::Count::Primitives => &[Count::Primitives, Count::Instances],
        plan::Count::TessellatedPrimitives => &[Count::TessellatedPrimitives],
        plan::Count::DrawnPrimitives => &[Count::DrawnPrimitives],
    }
}
