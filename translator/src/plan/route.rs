//! Chooses how a program with tessellation or a geometry shader gets its vertices to the rasterizer.
//!
//! Metal's tessellator serves if its triangles go straight there. Otherwise every stage is a kernel,
//! and a generated vertex function draws what the last one wrote.

use bevel_ast::{
    Domain, ExprKind, Interpolation, Module, Name, OutputPrimitive, Span, StmtKind, Storage,
    TypeId, Variable, VariableId,
};
use bevel_builtins::{BuiltinVariable, Limit, Precision};
use bevel_tree_ops::plan::{GeometryStage, Plan, Primitive, Role, Tessellator, Vertices};

use super::tree::{Tree, WholeShader, find};
use super::{Failure, target_limits};
use crate::Stage;

const MAX_FACTOR: u64 = 64;
const MAX_CONTROL_POINTS: u32 = 32;

/// It adds the rasterizer's feed to `trees`, if the program needs one. `needs_list` rules out Metal's
/// tessellator, whose primitives can be neither counted nor captured in order.
#[cold]
pub(super) fn choose(
    plan: &mut Plan,
    trees: &mut Vec<Tree<'_>>,
    needs_list: bool,
) -> Result<Vertices, Failure> {
    plan.tessellator = tessellator(trees)?;
    let vertices = if let Some(geometry) = find(trees, Stage::Geometry) {
        let stage = geometry_stage(&trees[geometry].module);
        plan.geometry = Some(stage);
        add_feed(trees, geometry, [BuiltinVariable::PrimitiveId, BuiltinVariable::Layer]);
        Vertices::Listed(stage.output)
    } else if let Some((evaluation, modes)) =
        find(trees, Stage::TessEvaluation).zip(plan.tessellator)
    {
        // GL gives the fragment shader the number of the patch, which Metal does not promise.
        if let Some((fragment, input)) = fragment_input(trees, BuiltinVariable::PrimitiveId) {
            make_varying(&mut trees[fragment].module, input);
            pass_primitive_id(&mut trees[evaluation].module);
        }
        if modes.primitive() == Primitive::Triangle
            && modes.control_points <= MAX_CONTROL_POINTS
            && !needs_list
        {
            Vertices::Patches(modes)
        } else {
            add_feed(trees, evaluation, []);
            Vertices::Listed(modes.primitive())
        }
    } else {
        Vertices::Callers
    };
    Ok(vertices)
}

fn tessellator(trees: &[Tree<'_>]) -> Result<Option<Tessellator>, Failure> {
    let [control, evaluation] = [Stage::TessControl, Stage::TessEvaluation]
        .map(|stage| find(trees, stage).map(|at| &trees[at]));
    let Some(shader) = evaluation.or(control).map(|tree| &tree.stage.shader) else {
        return Ok(None);
    };
    let max_level = shader.limit(Limit::MaxTessGenLevel);
    target_limits::within(shader.stage, "levels of tessellation", max_level, MAX_FACTOR)?;
    let declared = evaluation.map(|tree| tree.module.modes.tessellation).unwrap_or_default();
    Ok(Some(Tessellator {
        control_points: (control.and_then(|tree| tree.module.modes.output_vertices))
            .unwrap_or(shader.limit(Limit::MaxPatchVertices).max(1) as u32),
        domain: declared.domain.unwrap_or(Domain::Quads),
        spacing: declared.spacing,
        winding: declared.winding,
        point_mode: declared.point_mode,
        max_level: max_level.max(1).next_multiple_of(2) as u32,
    }))
}

fn geometry_stage(module: &Module) -> GeometryStage {
    let declared = module.modes.geometry;
    GeometryStage {
        input_vertices: declared.input.expect("linking needs an input primitive").vertices(),
        output: match declared.output.expect("linking needs an output primitive") {
            OutputPrimitive::Points => Primitive::Point,
            OutputPrimitive::LineStrip => Primitive::Line,
            OutputPrimitive::TriangleStrip => Primitive::Triangle,
        },
        max_vertices: declared.max_vertices.expect("linking needs `max_vertices`"),
        invocations: declared.invocations.unwrap_or(1),
        layer: module.builtin(BuiltinVariable::Layer),
    }
}

/// The fragment shader's tree, with its variable for a built-in that it reads.
fn fragment_input(trees: &[Tree<'_>], builtin: BuiltinVariable) -> Option<(usize, VariableId)> {
    let fragment = find(trees, Stage::Fragment)?;
    Some((fragment, trees[fragment].module.builtin(builtin)?))
}

/// The feed has the outputs of the `last` stage and no code. Those of `builtins` that the stage
/// writes reach the fragment shader as varyings.
fn add_feed<const N: usize>(
    trees: &mut Vec<Tree<'_>>,
    last: usize,
    builtins: [BuiltinVariable; N],
) {
    let mut unread = Vec::new();
    for builtin in builtins {
        let Some(output) = trees[last].module.builtin(builtin) else { continue };
        make_varying(&mut trees[last].module, output);
        match fragment_input(trees, builtin) {
            Some((fragment, input)) => make_varying(&mut trees[fragment].module, input),
            None => unread.push(output),
        }
    }
    let mut module = trees[last].module.clone();
    let (main, nothing) =
        (module.main.expect("linking needs `main`"), module.stmt_lists.add_list(&[]));
    module[main].body = Some(module.add_stmt(StmtKind::Block(nothing), Span::NONE));
    module.definitions = vec![main];
    module.initializers.clear();
    module.globals.retain(|&id| module.variables[id].storage == Storage::Output);
    unread.into_iter().for_each(|id| module[id].storage = Storage::Global);
    trees.push(Tree {
        stage: trees[last].stage,
        role: Role::RasterizerFeed,
        module,
        whole: WholeShader::default(),
    });
}

fn make_varying(module: &mut Module, id: VariableId) {
    let variable = &mut module[id];
    let is_layer = variable.builtin.take() == Some(BuiltinVariable::Layer);
    variable.name = Name::generated(if is_layer { "layer" } else { "primitive_id" });
    variable.qualifiers.interpolation = Interpolation::Flat;
}

/// Gives an evaluation shader an output that holds the number of the vertex's patch.
fn pass_primitive_id(module: &mut Module) {
    let declare = |module: &mut Module, builtin, name, storage| {
        let variable = Variable::new(Name::generated(name), TypeId::INT, storage);
        let id = module.variables.add(Variable { builtin: Some(builtin), ..variable });
        module.globals.push(id);
        id
    };
    let input = declare(module, BuiltinVariable::PrimitiveIdIn, "gl_PrimitiveIDIn", Storage::Input);
    let output = declare(module, BuiltinVariable::PrimitiveId, "gl_PrimitiveID", Storage::Output);
    make_varying(module, output);
    let value =
        module.add_expr(ExprKind::Variable(input), TypeId::INT, Precision::High, Span::NONE);
    module.initializers.push((output, value));
}

/// Metal refuses a point size in a pipeline that is known to draw something else.
pub(super) fn drop_point_size(module: &mut Module) {
    if let Some(size) = module.builtin(BuiltinVariable::PointSize) {
        (module[size].builtin, module[size].storage) = (None, Storage::Global);
    }
}
