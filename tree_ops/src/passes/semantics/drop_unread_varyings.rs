//! A varying that the next stage never reads, or reads only in dead code, is not passed on. What
//! computes it goes too.
//!
//! ```text
//! vec3 n = normalize(normal);
//! light = shade(n);                    // nothing
//! gl_Position = p;                     out.gl_Position = in.es_p;
//! ```
//!
//! The plan stays as it is, so a uniform that only fed such a varying is still active, as GL allows.

use bevel_ast::{Features, Node, StmtId, StmtKind, Storage, Usage, VariableId};
use bevel_builtins::Stage;

use crate::analysis::Relevance;
use crate::compose::Few;
use crate::plan::Role;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::CodeInFunctions],
    // It knows GLSL's own variables and stores, and none that a pass adds.
    precedes: &[Fact::ControlOutputsShared, Fact::OutArgumentsFit],
    establishes: Fact::NoUnreadVaryings,
};

pub fn run(cx: &mut Context) {
    let has_varyings = matches!(cx.stage, Stage::Vertex | Stage::TessEvaluation | Stage::Geometry);
    if !has_varyings || cx.function.role != Role::Shader {
        return;
    }
    let unsent = unsent_outputs(cx);
    if unsent.is_empty() && !cx.globals.iter().any(|&id| cx[id].usage.contains(Usage::UNREAD)) {
        return;
    }
    let is_private = |id: VariableId| cx[id].storage == Storage::Global || unsent.contains(&id);
    let relevance = Relevance::new(cx, &is_private);
    cx.module.definitions.retain(|&function| relevance.is_called(function));
    cx.forget_analyses();
    cx.traverse(&mut Irrelevant(relevance));
}

/// The outputs that go to the next function, if that is known.
fn sent_outputs(cx: &Context) -> Option<Vec<VariableId>> {
    let mut ends = cx.plan.edges.iter().filter_map(|edge| edge.to.as_ref().and(edge.from.as_ref()));
    if let Some(end) = ends.find(|end| end.function == cx.index) {
        return Some(end.channels.iter().map(|channel| channel.varying).collect());
    }
    let mut records =
        cx.plan.buffer_edges.iter().filter_map(|edge| edge.to.as_ref().and(edge.from.as_ref()));
    let record = records.find(|record| record.function == cx.index)?;
    Some(record.members.iter().map(|member| member.variable).collect())
}

/// The outputs that the next stage names only in dead code, and that feedback does not capture.
fn unsent_outputs(cx: &Context) -> Few<VariableId> {
    let Some(sent) = sent_outputs(cx) else { return Few::new() };
    let captures = || cx.function.resources.feedback.iter().flat_map(|buffer| &buffer.captures);
    let mut outputs = cx.globals_where(|it| it.storage == Storage::Output && it.builtin.is_none());
    outputs.retain(|&mut id| {
        cx[id].usage.contains(Usage::WRITTEN)
            && !sent.contains(&id)
            && captures().all(|capture| capture.variable != id)
    });
    outputs
}

struct Irrelevant(Relevance);

impl Visitor for Irrelevant {
    const INTEREST: Features = Features::ANY;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        let is_outermost =
            matches!(cx.ancestors().next(), Some(Node::Stmt(parent)) if self.0.matters(parent));
        match cx[id].kind {
            _ if !self.0.matters(id) && is_outermost => cx.replace_stmt(id, StmtKind::EMPTY),
            StmtKind::If { condition, then, otherwise: Some(otherwise) }
                if self.0.matters(id) && !self.0.matters(otherwise) =>
            {
                cx.replace_stmt(id, StmtKind::If { condition, then, otherwise: None });
            }
            StmtKind::For { init: Some(init), condition, step, body }
                if self.0.matters(id) && !self.0.matters(init) =>
            {
                cx.replace_stmt(id, StmtKind::For { init: None, condition, step, body });
            }
            _ => {}
        }
    }
}
