//! WebGL starts every variable at zero, so that no shader can read what another left behind.
//!
//! ```text
//! void f(out vec2 v) { vec3 c; .. }    void es_f(thread float2& es_v) { es_v = {}; float3 es_c = {}; .. }
//! ```
//!
//! An array or an `out` parameter is left alone if it is written before it is read. An Apple GPU
//! is reported to have lost the stores to an array that was zeroed and then filled.

use bevel_ast::{
    Contents, Direction, Features, Node, StmtId, StmtKind, Storage, TypeId, Usage, VariableId, Walk,
};
use hashbrown::HashSet;

use crate::analysis::Fills;
use crate::compose::{Term, assign, blank};
use crate::plan::Guards;
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::NoUnusedArrays, Fact::AnyOperandOrder],
    // The code that those add would count as reads.
    precedes: &[Fact::DiscardsExit, Fact::EntryPointMade],
    establishes: Fact::VariablesZeroed,
};

pub fn run(cx: &mut Context) {
    let can_be_unset = cx.features().intersects(Features::UNINITIALIZED | Features::OUT_ARGUMENT);
    if can_be_unset || cx.globals.iter().any(|&id| is_global_array(cx, id)) {
        zero_unfilled(cx);
    }
}

#[inline(never)]
fn zero_unfilled(cx: &mut Context) {
    let filled = filled_variables(cx);
    for global in cx.globals_where(|global| global.storage == Storage::Global) {
        cx.module[global].usage.set(Usage::FILLED, filled.contains(&global));
    }
    if !cx.guards(Guards::ZERO_VARIABLES) {
        return;
    }
    cx.traverse(&mut Locals { filled: &filled });
    cx.begin_edits();
    for index in 0..cx.definitions.len() {
        let function = cx.definitions[index];
        let mut unset = out_parameters(cx, &cx[function].parameters);
        if unset.is_empty() {
            continue;
        }
        cx.span = cx[function].span;
        unset.retain(|parameter| !filled.contains(parameter));
        let zeroes: Vec<StmtId> =
            unset.iter().map(|&id| cx.evaluate(assign(id, blank(cx[id].ty)))).collect();
        if !zeroes.is_empty() {
            cx.surround(cx.body(function), &zeroes, &[]);
        }
    }
    cx.apply_edits();
}

struct Locals<'a> {
    filled: &'a HashSet<VariableId>,
}

impl Visitor for Locals<'_> {
    const INTEREST: Features = Features::UNINITIALIZED;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        if let StmtKind::Declare(local, None) = cx[id].kind
            && !self.filled.contains(&local)
        {
            let value = blank(cx[local].ty).build(cx);
            cx.replace_stmt(id, StmtKind::Declare(local, Some(value)));
        }
    }
}

fn filled_variables(cx: &Context) -> HashSet<VariableId> {
    let candidates = candidates(cx);
    if candidates.is_empty() {
        return HashSet::new();
    }
    let effects = cx.effects();
    let mut fills = Fills::new(cx, &effects, cx.ranges());
    candidates.iter().flat_map(|(variables, code)| fills.among(variables, *code)).collect()
}

/// The variables that might be spared, with the code that they live in.
fn candidates(cx: &Context) -> Vec<(Vec<VariableId>, StmtId)> {
    let mut found = Vec::new();
    let mut add = |variables: Vec<VariableId>, code| {
        if !variables.is_empty() {
            found.push((variables, code));
        }
    };
    // Transform feedback reads what it captures after `main`.
    let captures = || cx.function.resources.feedback.iter().flat_map(|buffer| &buffer.captures);
    let is_candidate =
        |&id: &VariableId| is_global_array(cx, id) && captures().all(|it| it.variable != id);
    add(cx.globals.iter().copied().filter(is_candidate).collect(), cx.body(cx.main()));
    let mut walk = Walk::default();
    for &function in &cx.definitions {
        add(out_parameters(cx, &cx[function].parameters), cx.body(function));
        walk.start(cx, Node::Stmt(cx.body(function)), Features::UNINITIALIZED);
        while let Some(Node::Stmt(id)) = walk.next(cx) {
            if let StmtKind::Block(list) = cx[id].kind {
                let mut arrays = Vec::new();
                list_arrays(cx, &cx[list], &mut arrays);
                add(arrays, id);
            }
        }
    }
    found
}

#[inline]
fn out_parameters(cx: &Context, parameters: &[VariableId]) -> Vec<VariableId> {
    let is_out = |&id: &VariableId| matches!(cx[id].storage, Storage::Parameter(Direction::Out));
    if !parameters.iter().any(is_out) {
        return Vec::new();
    }
    parameters.iter().copied().filter(is_out).collect()
}

/// The arrays that these statements declare in their own scope, without a value.
fn list_arrays(cx: &Context, statements: &[StmtId], arrays: &mut Vec<VariableId>) {
    for &id in statements {
        match cx[id].kind {
            StmtKind::Declare(local, None) if has_array(cx, cx[local].ty) => arrays.push(local),
            StmtKind::Group(inner) => list_arrays(cx, &cx[inner], arrays),
            _ => {}
        }
    }
}

fn is_global_array(cx: &Context, id: VariableId) -> bool {
    cx[id].storage == Storage::Global && has_array(cx, cx[id].ty)
}

fn has_array(cx: &Context, ty: TypeId) -> bool {
    cx.types.contents(ty).contains(Contents::ARRAY)
}
