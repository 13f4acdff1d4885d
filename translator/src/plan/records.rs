//! Lays out the varyings that pass through buffers. A record holds only what the next function reads.

use bevel_ast::{Extent, Module, Name, Storage, Variable, VariableId, sort_by_number};
use bevel_builtins::BuiltinVariable;
use bevel_tree_ops::plan::{BufferEdge, FunctionIndex, Member, Record, Role, Scratch};

use super::tree::{Tree, find};
use crate::Stage;

/// A member, as the variable that is written and the one that is read.
type Pair = [Option<VariableId>; 2];

#[cold]
pub(super) fn edges(trees: &mut [Tree<'_>]) -> Vec<BufferEdge> {
    let [vertex, control, evaluation, geometry] =
        [Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry]
            .map(|stage| find(trees, stage));
    let feed = trees.iter().position(|tree| tree.role == Role::RasterizerFeed);
    let mut ends = vec![
        (Scratch::VertexOutputs, [vertex, control.or(geometry.filter(|_| evaluation.is_none()))]),
        (Scratch::ControlOutputs, [control, evaluation]),
        (Scratch::PatchOutputs, [control, evaluation]),
    ];
    if evaluation.is_some() && feed.is_some() {
        ends.push((Scratch::EvaluationOutputs, [evaluation, geometry.or(feed)]));
    }
    if geometry.is_some() {
        ends.push((Scratch::GeometryOutputs, [geometry, feed]));
    }
    ends.into_iter().filter_map(|(buffer, ends)| edge(trees, buffer, ends)).collect()
}

/// There is none if nothing passes.
fn edge(trees: &mut [Tree<'_>], buffer: Scratch, ends: [Option<usize>; 2]) -> Option<BufferEdge> {
    let is_feed = ends[1].is_some_and(|reader| trees[reader].role == Role::RasterizerFeed);
    let pairs: Vec<Pair> = match ends {
        [Some(writer), Some(_)] if is_feed => {
            varyings(&trees[writer].module, Storage::Output, buffer)
                .map(|id| [Some(id); 2])
                .collect()
        }
        [Some(writer), Some(reader)] => matched(trees, buffer, writer, reader),
        [Some(writer), None] => {
            let outputs = varyings(&trees[writer].module, Storage::Output, buffer);
            outputs.map(|id| [Some(id), None]).collect()
        }
        [None, reader] => {
            let inputs = varyings(&trees[reader?].module, Storage::Input, buffer);
            inputs.map(|id| [None, Some(id)]).collect()
        }
    };
    let are_per_vertex =
        [buffer == Scratch::ControlOutputs, !is_feed && buffer != Scratch::PatchOutputs];
    let mut records = [0, 1].map(|side| {
        let (function, is_per_vertex) = (FunctionIndex(ends[side]?), are_per_vertex[side]);
        Some(Record { function, is_per_vertex, members: Vec::new() })
    });
    let extents = |pair: &Pair| {
        [0, 1]
            .map(|side| Some(extent(&trees[ends[side]?].module, pair[side]?, are_per_vertex[side])))
    };
    let mut members: Vec<_> = pairs.iter().map(|pair| (pair, extents(pair))).collect();
    // The sizes of clip distances can differ between the ends.
    let room = |both: &[Option<Extent>; 2]| both.iter().flatten().copied().max_by_key(|it| it.size);
    sort_by_number(&mut members, |(_, both)| {
        u64::MAX - room(both).map_or(0, |it| u64::from(it.alignment))
    });
    let mut whole = BufferEdge::LAYOUT.empty_struct();
    for (pair, both) in members {
        let offset = whole.append(room(&both)?);
        for ((record, variable), extent) in records.iter_mut().zip(pair).zip(both) {
            if let (Some(record), Some(variable), Some(extent)) = (record, *variable, extent) {
                record.members.push(Member { variable, offset, size: extent.size });
            }
        }
    }
    let [from, to] = records;
    (whole.size > 0).then(|| BufferEdge { buffer, stride: whole.stride(), from, to })
}

fn extent(module: &Module, variable: VariableId, is_per_vertex: bool) -> Extent {
    let element = module.types.as_array(module[variable].ty).filter(|_| is_per_vertex);
    BufferEdge::LAYOUT.extent(&module.types, element.map_or(module[variable].ty, |it| it.0))
}

/// Built-ins match by their names. One that nothing writes is left as a variable that holds zeros.
fn matched(trees: &mut [Tree<'_>], buffer: Scratch, writer: usize, reader: usize) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let inputs: Vec<_> = varyings(&trees[reader].module, Storage::Input, buffer).collect();
    for input in inputs {
        let (written, name) = (&trees[writer].module, trees[reader].module[input].name);
        let feeds = |&output: &VariableId| match name.source {
            Some(_) => trees[reader].stage.sources.contains(&(input, output)),
            None => written[output].name == name,
        };
        let output = varyings(written, Storage::Output, buffer).find(feeds);
        match output {
            Some(output) => pairs.push([Some(output), Some(input)]),
            None => {
                let unwritten = Name::generated("unwritten").numbered(input.index() as u32);
                trees[reader].module[input].name = unwritten;
            }
        }
    }
    pairs
}

/// The inputs or outputs that belong into this buffer.
fn varyings(
    module: &Module,
    storage: Storage,
    buffer: Scratch,
) -> impl Iterator<Item = VariableId> {
    module.globals.iter().copied().filter(move |&id| {
        let variable = &module[id];
        variable.storage == storage
            && is_per_patch(variable) == Some(buffer == Scratch::PatchOutputs)
    })
}

/// It is absent for a built-in that is no varying.
fn is_per_patch(variable: &Variable) -> Option<bool> {
    use BuiltinVariable as B;
    match variable.builtin {
        None => Some(variable.qualifiers.patch),
        Some(B::Position | B::PointSize | B::ClipDistance | B::CullDistance) => Some(false),
        Some(B::TessLevelOuter | B::TessLevelInner) => Some(true),
        Some(_) => None,
    }
}
