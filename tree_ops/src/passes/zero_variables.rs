//! WebGL starts every variable at zero, so that no shader can read what another left behind.
//!
//! ```text
//! void f(out vec2 v) { vec3 c; .. }    void es_f(thread float2& es_v) { es_v = {}; float3 es_c = {}; .. }
//! ```

use bevel_ast::{
    Direction, ExprKind, Features, FunctionId, Node, StmtId, StmtKind, Storage, VariableId,
};

use crate::analysis::for_each_expr;
use crate::build::{Term, assign, blank};
use crate::{Context, Guards, Visitor};

pub fn run(cx: &mut Context) {
    if !cx.guards(Guards::ZERO_VARIABLES) {
        return;
    }
    cx.traverse(&mut Locals);
    cx.begin_edits();
    for index in 0..cx.definitions.len() {
        zero_out_parameters(cx, cx.definitions[index]);
    }
    cx.apply_edits();
}

struct Locals;

impl Visitor for Locals {
    const INTEREST: Features = Features::UNINITIALIZED;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if let StmtKind::Declare(local, None) = cx[id].kind {
            let value = blank(cx[local].ty).build(cx);
            cx.replace_stmt(id, StmtKind::Declare(local, Some(value)));
        }
    }
}

fn zero_out_parameters(cx: &mut Context, function: FunctionId) {
    let is_out = |&id: &VariableId| cx[id].storage == Storage::Parameter(Direction::Out);
    let mut unset: Vec<VariableId> =
        cx[function].parameters.iter().copied().filter(is_out).collect();
    if unset.is_empty() {
        return;
    }
    let body = cx.body(function);
    let set = set_before_use(cx, body, &unset);
    unset.retain(|parameter| !set.contains(parameter));
    cx.span = cx[function].span;
    let zeroes: Vec<StmtId> =
        unset.iter().map(|&id| cx.evaluate(assign(id, blank(cx[id].ty)))).collect();
    cx.surround(body, &zeroes, &[]);
}

/// Those of `parameters` that the outermost statements assign whole before anything names them.
fn set_before_use(cx: &Context, body: StmtId, parameters: &[VariableId]) -> Vec<VariableId> {
    let StmtKind::Block(list) = cx[body].kind else { return Vec::new() };
    let (mut unnamed, mut set) = (parameters.to_vec(), Vec::new());
    for &id in cx[list].iter().take_while(|&&id| !cx[id].features.contains(Features::RETURN)) {
        let (evaluated, target) = match cx[id].kind {
            StmtKind::Expr(effect) => match cx[effect].kind {
                ExprKind::Assign(None, target, value) => match cx[target].kind {
                    ExprKind::Variable(target) => (Node::Expr(value), Some(target)),
                    _ => (Node::Stmt(id), None),
                },
                _ => (Node::Stmt(id), None),
            },
            _ => (Node::Stmt(id), None),
        };
        for_each_expr(cx, evaluated, Features::READS, &mut |inner| {
            if let ExprKind::Variable(named) = cx[inner].kind {
                unnamed.retain(|&parameter| parameter != named);
            }
        });
        set.extend(unnamed.extract_if(.., |parameter| Some(*parameter) == target));
        if unnamed.is_empty() {
            break;
        }
    }
    set
}
