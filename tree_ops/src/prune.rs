//! Drops what `main` cannot reach, and puts each function after those that it calls.

use bevel_ast::{ExprKind, Features, FunctionId, Module, Node, Storage, Usage, Variable};
use bevel_builtins::Stage;

use crate::analysis::for_each_expr;

pub fn prune(module: &mut Module) {
    let mut used = vec![false; module.variables.len()];
    let mut callees: Vec<Option<Vec<FunctionId>>> = vec![None; module.functions.len()];
    let mut roots: Vec<FunctionId> = Vec::new();
    let mut scanned = vec![false; module.initializers.len()];
    let mut pending: Vec<FunctionId> = module.main.into_iter().collect();
    loop {
        while let Some(function) = pending.pop() {
            if let (None, Some(body)) = (&callees[function.index()], module[function].body) {
                let mut called = Vec::new();
                scan(module, Node::Stmt(body), &mut used, &mut called);
                pending.extend(&called);
                callees[function.index()] = Some(called);
            }
        }
        // An initializer can only name what comes before it.
        for (at, &(variable, value)) in module.initializers.iter().enumerate().rev() {
            let matters =
                used[variable.index()] || module[value].features.intersects(Features::EFFECTS);
            if matters && !std::mem::replace(&mut scanned[at], true) {
                used[variable.index()] = true;
                scan(module, Node::Expr(value), &mut used, &mut pending);
            }
        }
        if pending.is_empty() {
            break;
        }
        roots.extend(&pending);
    }
    if let Some(called) = module.main.and_then(|main| callees[main.index()].as_mut()) {
        called.append(&mut roots);
    }

    module.definitions = callees_first(&module.definitions, callees);
    module.initializers.retain(|(variable, _)| used[variable.index()]);
    let (variables, stage) = (&module.variables, module.stage);
    module.globals.retain(|&id| used[id.index()] || stays_unused(&variables[id], stage));
}

/// Outputs stay even if nothing writes them, since the next stage may declare them. Constants stay
/// too: the printer leaves out those that it never meets.
fn stays_unused(global: &Variable, stage: Stage) -> bool {
    match global.storage {
        // `invariant gl_FragData;` and the like qualify an output without asking for it.
        Storage::Output if stage == Stage::Fragment && global.builtin.is_some() => {
            global.usage.contains(Usage::REFERENCED)
        }
        storage => matches!(storage, Storage::Output | Storage::InOut | Storage::GlobalConstant(_)),
    }
}

fn scan(module: &Module, node: Node, used: &mut [bool], called: &mut Vec<FunctionId>) {
    for_each_expr(
        module,
        node,
        Features::GLOBAL | Features::CALLS,
        &mut |id| match module[id].kind {
            ExprKind::Variable(variable) => used[variable.index()] = true,
            ExprKind::Call(function, _) => called.push(function),
            _ => {}
        },
    );
}

/// Keeps the order of the source wherever that needs no prototype.
fn callees_first(
    definitions: &[FunctionId],
    mut callees: Vec<Option<Vec<FunctionId>>>,
) -> Vec<FunctionId> {
    let mut order = Vec::with_capacity(definitions.len());
    let mut path = Vec::new();
    for &start in definitions {
        let mut next = Some(start);
        loop {
            if let Some(function) = next {
                path.extend(
                    callees[function.index()].take().map(|all| (function, all.into_iter())),
                );
            }
            let Some((function, remaining)) = path.last_mut() else { break };
            next = remaining.next();
            if next.is_none() {
                order.push(*function);
                path.pop();
            }
        }
    }
    order
}
