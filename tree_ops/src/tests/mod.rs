//! Tests of the machinery that the passes share, on trees from the front end.

mod analyses;
mod edits;
mod fills;
mod memory;
mod pruning;
mod ranges;
mod traversal;
mod validation;

use bevel_ast::{
    ExprId, ExprKind, Features, FunctionId, FunctionKind, Module, Node, VariableId, Walk,
};
use bevel_builtins::{ExtensionSet, Spec, Stage};

use crate::plan::{FunctionIndex, Guards, MetalFunction, Place, Plan, Resources};
use crate::{Context, prune};

/// The pruned tree of an ES 3.20 shader. A kernel has eight threads.
fn tree(stage: Stage, text: &str) -> Module {
    let size = if stage == Stage::Compute { "layout(local_size_x = 8) in;" } else { "" };
    let source = format!(
        "#version 320 es\n#extension GL_EXT_sparse_texture2 : enable\nprecision highp float; precision highp int; {size}\n{text}"
    );
    let mut options = bevel_front::Options::new(stage, Spec::Gles);
    options.extensions = ExtensionSet::ALL;
    let compiled = bevel_front::compile(&source, &options);
    let mut module = compiled.module.unwrap_or_else(|| panic!("{:?}", compiled.diagnostics));
    prune(&mut module);
    module
}

fn with_context<T>(text: &str, test: impl FnOnce(&mut Context) -> T) -> T {
    let function = MetalFunction {
        is_webgl: false,
        role: crate::plan::Role::Shader,
        kind: FunctionKind::Fragment,
        stage: Stage::Fragment,
        own_name: None,
        guards: Guards::all(),
        draw_buffers: 1,
        threadgroup_bytes: 0,
        resources: Resources::new(Place::Slot(30)),
    };
    let plan = Plan { functions: vec![function], ..Plan::default() };
    test(&mut Context::new(&mut tree(Stage::Fragment, text), &plan, FunctionIndex(0)))
}

fn variable(module: &Module, name: &str) -> VariableId {
    module.variables.ids().find(|&id| module.source_name(module[id].name) == name).unwrap()
}

fn function(module: &Module, name: &str) -> FunctionId {
    module.functions.ids().find(|&id| module.source_name(module[id].name) == name).unwrap()
}

/// The nodes of `main`, children first.
fn nodes(module: &Module) -> Vec<Node> {
    let mut walk = Walk::default();
    walk.start(module, Node::Stmt(module[module.main.unwrap()].body.unwrap()), Features::ANY);
    std::iter::from_fn(|| walk.next(module)).collect()
}

/// The first expression of `main` that `is_wanted` takes.
fn find(module: &Module, is_wanted: impl Fn(ExprKind) -> bool) -> ExprId {
    let expr = |node| if let Node::Expr(id) = node { Some(id) } else { None };
    nodes(module).into_iter().filter_map(expr).find(|&id| is_wanted(module[id].kind)).unwrap()
}

/// A variable, operator or callee as the source spells it.
fn label(module: &Module, id: ExprId) -> String {
    match module[id].kind {
        ExprKind::Variable(variable) => module.source_name(module[variable].name).to_owned(),
        ExprKind::Call(callee, _) => format!("{}()", module.source_name(module[callee].name)),
        ExprKind::Unary(op, _) => format!("unary{}", op.symbol()),
        ExprKind::Binary(op, ..) => op.symbol().to_owned(),
        ExprKind::Assign(..) => "=".to_owned(),
        _ => "_".to_owned(),
    }
}

/// The expressions of `main` in postfix notation.
fn postfix(module: &Module) -> String {
    let labels = nodes(module).into_iter().filter_map(|node| match node {
        Node::Expr(id) => Some(label(module, id)),
        Node::Stmt(_) => None,
    });
    labels.collect::<Vec<_>>().join(" ")
}
