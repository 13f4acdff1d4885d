//! GLSL evaluates operands from left to right, and C++ in any order.
//!
//! An operand is saved first only if a later one could change it, or see its effects.
//!
//! ```text
//! f(g, bump());        float tmp1 = es_g;
//!                      es_f(tmp1, es_bump());
//! ```

use bevel_ast::{BinaryOp, ExprId, ExprKind, Features};

use crate::analysis::{Accesses, Footprint, is_place_operand};
use crate::build::{Term, after, assign, binary};
use crate::{Context, Visitor};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut EvaluationOrder { accesses: Accesses::new(cx), parts: Vec::new() });
}

struct EvaluationOrder {
    accesses: Accesses,
    /// What the visited node evaluates, in order. A place is evaluated by way of its indices.
    parts: Vec<ExprId>,
}

impl Visitor for EvaluationOrder {
    const INTEREST: Features = Features::WRITES.union(Features::CALLS);

    fn expr(&mut self, cx: &mut Context, id: ExprId) {
        let (kind, mut may_write) = (cx[id].kind, false);
        cx.for_each_operand(kind, |operand| may_write |= self.accesses.may_write(cx, operand));
        if !may_write {
            return;
        }
        match kind {
            ExprKind::Binary(op, ..) if op.short_circuits() => {}
            ExprKind::Conditional(..) | ExprKind::Sequence(_) | ExprKind::Bind(..) => {}
            ExprKind::Assign(Some(op), target, value) if self.changes(cx, value, target) => {
                update_from_old_value(cx, id, op, target, value);
            }
            _ if kind.selected_from().is_none() => self.order_operands(cx, id),
            _ if cx.is_selected_from(id) || is_place(cx, id) => {}
            _ => self.order_selection(cx, id),
        }
    }
}

impl EvaluationOrder {
    fn changes(&mut self, cx: &Context, value: ExprId, place: ExprId) -> bool {
        self.accesses.of_expr(cx, value).conflicts_with(reading_root(cx, place))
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
        let mut early = Vec::new();
        for &part in self.parts.iter().rev() {
            let footprint = self.accesses.of_expr(cx, part);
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

/// Whether the parent takes the visited expression as a place, and so orders its indices.
fn is_place(cx: &Context, id: ExprId) -> bool {
    let Some(kind) = cx.parent().map(|parent| cx[parent].kind) else { return false };
    let (mut position, mut found) = (0, false);
    cx.for_each_operand(kind, |operand| {
        found |= operand == id && is_place_operand(cx, kind, position);
        position += 1;
    });
    found
}

/// `x += f()` reads `x` before `f` changes it.
fn update_from_old_value(
    cx: &mut Context,
    id: ExprId,
    op: BinaryOp,
    target: ExprId,
    value: ExprId,
) {
    let mut steps = Vec::new();
    let place = cx.pin(&mut steps, target);
    let old = cx.save(&mut steps, place);
    let value = cx.save(&mut steps, value);
    cx.replace(id, after(steps, assign(place, binary(op, old, value))));
}
