//! Drops what `main` cannot reach, and puts each function after those that it calls.

use std::ops::Range;

use bevel_ast::{
    Contents, ExprId, ExprKind, Features, FunctionId, Module, Node, Search, Storage, Variable, Walk,
};
use bevel_builtins::{BuiltinVariable, Stage};

use crate::dead_code::remove_dead_code;

#[inline(never)] // So that profiles show it.
pub fn prune(module: &mut Module) {
    let mut reach = Reach {
        used: vec![false; module.variables.len()],
        calls: Vec::with_capacity(module.functions.len() * 2),
        names: Vec::with_capacity(256),
        search: Search::default(),
    };
    // By function that is reached: its part of the calls.
    let mut callees: Vec<Option<Range<usize>>> = vec![None; module.functions.len()];
    let mut from_initializers = Vec::new();
    let mut scanned = vec![false; module.initializers.len()];
    let (mut walk, mut followed) = (Walk::default(), 0);
    reach.calls.extend(module.main);
    loop {
        while let Some(&function) = reach.calls.get(followed) {
            followed += 1;
            if let (None, Some(body)) = (&callees[function.index()], module[function].body) {
                remove_dead_code(module, &mut walk, body);
                callees[function.index()] = Some(reach.scan(module, Node::Stmt(body)));
            }
        }
        // An initializer can only name what comes before it.
        for (at, &(variable, value)) in module.initializers.iter().enumerate().rev() {
            let matters = reach.used[variable.index()]
                || module[value].features.intersects(Features::EFFECTS);
            if matters && !std::mem::replace(&mut scanned[at], true) {
                reach.used[variable.index()] = true;
                reach.scan(module, Node::Expr(value));
            }
        }
        if followed == reach.calls.len() {
            break;
        }
        from_initializers.extend_from_slice(&reach.calls[followed..]);
    }
    let Reach { used, mut calls, .. } = reach;
    if let Some(own) = module.main.and_then(|main| callees[main.index()].as_mut())
        && !from_initializers.is_empty()
    {
        let start = calls.len();
        calls.extend_from_within(own.clone());
        calls.append(&mut from_initializers);
        *own = start..calls.len();
    }

    module.definitions = callees_first(&module.definitions, &calls, &mut callees);
    module.initializers.retain(|(variable, _)| used[variable.index()]);
    let mut globals = std::mem::take(&mut module.globals);
    globals.retain(|&id| used[id.index()] || stays_unused(module, &module[id]));
    module.globals = globals;
}

/// What the code that was scanned so far names.
struct Reach {
    used: Vec<bool>,
    calls: Vec<FunctionId>,
    names: Vec<ExprId>,
    search: Search,
}

impl Reach {
    /// Gives the calls that it adds.
    fn scan(&mut self, module: &Module, code: Node) -> Range<usize> {
        let first = self.calls.len();
        self.search.list_names(module, code, &mut self.names);
        for &id in &self.names {
            match module[id].kind {
                ExprKind::Variable(variable) => self.used[variable.index()] = true,
                ExprKind::Call(function, _) => self.calls.push(function),
                _ => {}
            }
        }
        self.names.clear();
        first..self.calls.len()
    }
}

/// Declared outputs stay even if nothing writes them, since the next stage or an attachment may
/// expect them. So do most constants: the printer leaves out those that it never meets.
fn stays_unused(module: &Module, global: &Variable) -> bool {
    match (global.storage, global.builtin) {
        (Storage::Output, Some(builtin)) => match module.stage {
            Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => {
                builtin != BuiltinVariable::PointSize
            }
            Stage::Fragment | Stage::Compute => false,
        },
        (Storage::GlobalConstant(_), _) => {
            !module.types.contents(global.ty).contains(Contents::MATRIX)
        }
        (storage, _) => matches!(storage, Storage::Output | Storage::InOut),
    }
}

/// Keeps the order of the source wherever that needs no prototype.
fn callees_first(
    definitions: &[FunctionId],
    calls: &[FunctionId],
    callees: &mut [Option<Range<usize>>],
) -> Vec<FunctionId> {
    // The passes add a few helpers.
    let (mut order, mut callers) = (Vec::with_capacity(definitions.len() + 4), Vec::new());
    for &start in definitions {
        let mut current = callees[start.index()].take().map(|remaining| (start, remaining));
        while let Some((function, remaining)) = &mut current {
            let Some(callee) = remaining.next().map(|at| calls[at]) else {
                order.push(*function);
                current = callers.pop();
                continue;
            };
            if let Some(remaining) = callees[callee.index()].take() {
                callers.extend(current.replace((callee, remaining)));
            }
        }
    }
    order
}
