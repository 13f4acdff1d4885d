//! GLSL evaluates operands from left to right, and C++ in any order.
//!
//! An operand is saved first only if a later one could change it, or see its effects.
//!
//! ```text
//! f(g, bump());        float tmp1 = es_g;
//!                      es_f(tmp1, es_bump());
//! ```

use std::cell::OnceCell;
use std::rc::Rc;

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features, Node, Search};

use crate::analysis::{Effects, Footprint, Footprints, for_each_written, is_place_operand};
use crate::compose::{Term, after, update};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::OutArgumentsFit],
    precedes: &[],
    establishes: Fact::AnyOperandOrder,
};

pub fn run(cx: &mut Context) {
    let writers = writing_operands(cx);
    if !writers.is_empty() {
        let (effects, footprints, parts) = Default::default();
        cx.traverse_only(&mut EvaluationOrder { writers, effects, footprints, parts }, writers);
    }
}

/// The features by which an operand in this shader may write. Most shaders have neither a store
/// inside an expression, nor a function whose caller can see what it writes.
fn writing_operands(cx: &Context) -> Features {
    let (mut search, mut stores_nest, mut calls_write) = (Search::default(), false, false);
    for &function in &cx.definitions {
        let (body, is_called) = (cx.body(function), function != cx.main());
        calls_write |= is_called && cx[body].features.intersects(Effects::BEYOND_VARIABLES);
        search.for_each_expr(cx, Node::Stmt(body), Features::WRITES, |id| {
            cx.for_each_operand(cx[id].kind, |operand| {
                stores_nest |= cx[operand].features.contains(Features::WRITES);
            });
            if is_called && !calls_write && cx[id].features.contains(Features::GLOBAL) {
                for_each_written(cx, id, |target| calls_write |= cx[target].storage.is_global());
            }
        });
    }
    let mut writers = Features::empty();
    writers.set(Features::WRITES, stores_nest);
    writers.set(Features::CALLS, calls_write);
    writers
}

struct EvaluationOrder {
    writers: Features,
    effects: OnceCell<Rc<Effects>>,
    footprints: Footprints,
    /// What the visited node evaluates, in order. A place is evaluated by way of its indices.
    parts: Vec<ExprId>,
}

impl Visitor for EvaluationOrder {
    const INTEREST: Features = Features::WRITES.union(Features::CALLS);

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, mut may_write) = (cx[id].kind, false);
        cx.for_each_operand(kind, |operand| {
            may_write |= cx[operand].features.intersects(self.writers)
        });
        if !may_write {
            return;
        }
        match kind {
            ExprKind::Binary(op, ..) if op.short_circuits() => {}
            ExprKind::Conditional(..) | ExprKind::Sequence(_) | ExprKind::Bind(..) => {}
            ExprKind::Assign(Some(op), target, value) if self.changes(cx, value, target) => {
                update_after_value(cx, id, op, target, value);
            }
            _ if kind.selected_from().is_none() => self.order_operands(cx, id),
            _ if cx.is_selected_from(id) || cx.is_place() => {}
            _ => self.order_selection(cx, id),
        }
    }
}

impl EvaluationOrder {
    fn footprint(&mut self, cx: &Context, id: ExprId) -> Footprint {
        self.footprints.of(cx, self.effects.get_or_init(|| cx.effects()), id)
    }

    fn changes(&mut self, cx: &Context, value: ExprId, place: ExprId) -> bool {
        self.footprint(cx, value).conflicts_with(reading_root(cx, place))
    }

    fn order_operands(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, mut position, mut last) = (cx[id].kind, 0, Footprint::default());
        self.parts.clear();
        cx.for_each_operand(kind, |operand| {
            if is_place_operand(cx, kind, position) {
                list_parts(cx, operand, &mut self.parts);
                last |= reading_root(cx, operand);
            } else {
                self.parts.push(operand);
            }
            position += 1;
        });
        // C++ finishes a call before it stores the result, but not so other writes.
        if !self.parts.iter().any(|&part| cx[part].features.contains(Features::WRITES)) {
            last = Footprint::default();
        }
        let Some(mut saver) = self.saver(cx, last) else { return };
        position = 0;
        let ordered = cx.map_operands(kind, &mut |cx, operand| {
            position += 1;
            if is_place_operand(cx, kind, position - 1) {
                saver.place(cx, operand)
            } else {
                saver.part(cx, operand)
            }
        });
        let ordered = cx.module.add_expr(ordered, cx[id].ty, cx[id].precision, cx.span);
        cx.replace(id, after(saver.steps, ordered));
    }

    /// A chain of selections reads its variable once the indices are known.
    fn order_selection(&mut self, cx: &mut Context, id: ExprId) {
        self.parts.clear();
        list_parts(cx, id, &mut self.parts);
        if let Some(mut saver) = self.saver(cx, reading_root(cx, id)) {
            let ordered = saver.place(cx, id);
            cx.replace(id, after(saver.steps, ordered));
        }
    }

    /// Decides which parts to save, given what the node does after them. None is the usual case.
    fn saver(&mut self, cx: &Context, mut later: Footprint) -> Option<Saver> {
        if self.parts.len() < 2 && later == Footprint::default() {
            return None;
        }
        let mut early = Vec::new();
        for at in (0..self.parts.len()).rev() {
            let part = self.parts[at];
            let footprint = self.footprint(cx, part);
            if footprint.conflicts_with(later) {
                early.push(part);
            }
            later |= footprint;
        }
        (!early.is_empty()).then_some(Saver { early, steps: Vec::new() })
    }
}

struct Saver {
    /// The parts to save, the first one last.
    early: Vec<ExprId>,
    steps: Vec<ExprId>,
}

impl Saver {
    fn part(&mut self, cx: &mut Context, part: ExprId) -> ExprId {
        match self.early.pop_if(|next| *next == part) {
            Some(_) => cx.save(&mut self.steps, part).build(cx),
            None => part,
        }
    }

    fn place(&mut self, cx: &mut Context, place: ExprId) -> ExprId {
        let original = cx[place];
        let Some(base) = original.kind.selected_from() else { return self.part(cx, place) };
        let kind = cx.map_operands(original.kind, &mut |cx, operand| {
            if operand == base { self.place(cx, base) } else { self.part(cx, operand) }
        });
        cx.module.add_expr(kind, original.ty, original.precision, original.span)
    }
}

/// The indices of a chain of selections, after what it starts from unless that is a variable.
fn list_parts(cx: &Context, id: ExprId, parts: &mut Vec<ExprId>) {
    match cx[id].kind {
        ExprKind::Variable(_) => {}
        ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => list_parts(cx, base, parts),
        ExprKind::Index(base, index) => {
            list_parts(cx, base, parts);
            parts.push(index);
        }
        _ => parts.push(id),
    }
}

fn reading_root(cx: &Context, place: ExprId) -> Footprint {
    cx.root_variable(place).map_or_else(Footprint::default, |root| Footprint::reading(cx, root))
}

/// In `x += f()` the place is fixed first, and its value is read after `f` has changed it.
fn update_after_value(cx: &mut Context, id: ExprId, op: BinaryOp, target: ExprId, value: ExprId) {
    let mut steps = Vec::new();
    let place = cx.pin(&mut steps, target);
    let value = cx.save(&mut steps, value);
    cx.replace(id, after(steps, update(op, place, value)));
}
