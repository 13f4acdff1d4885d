//! Declares the temporaries that earlier passes bound inside expressions.
//!
//! What is always evaluated moves out into statements. What runs only sometimes, or on each turn of
//! a loop, stays in place behind commas, so no control flow is ever rewritten.
//!
//! ```text
//! x = (t := i, a[t]);          int tmp1 = es_i; es_x = es_a[tmp1];
//! while (c && (t := i, f(t)))  int tmp1; while (es_c && (tmp1 = es_i, es_f(tmp1)))
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Node, StmtId, StmtKind};

use crate::build::{Term, assign};
use crate::{Context, Visitor};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Temporaries { before: Vec::new() });
}

struct Temporaries {
    /// What goes before the visited statement.
    before: Vec<StmtId>,
}

impl Visitor for Temporaries {
    const INTEREST: Features = Features::TEMPORARY;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        // A statement before an `else if` would nest the rest of the chain one level deeper.
        let continues_chain = matches!(cx.ancestors().next(), Some(Node::Stmt(parent))
            if matches!(cx[parent].kind, StmtKind::If { otherwise, .. } if otherwise == Some(id)));
        let kind = match cx[id].kind {
            StmtKind::Expr(effect) => {
                self.evaluate(cx, effect);
                StmtKind::EMPTY
            }
            StmtKind::Declare(local, Some(value)) => {
                StmtKind::Declare(local, Some(self.hoist(cx, value)))
            }
            StmtKind::Return(Some(value)) => StmtKind::Return(Some(self.hoist(cx, value))),
            StmtKind::Switch { selector, body } => {
                StmtKind::Switch { selector: self.hoist(cx, selector), body }
            }
            StmtKind::If { condition, then, otherwise } if continues_chain => {
                let condition = self.in_place(cx, condition);
                return cx.replace_stmt(id, StmtKind::If { condition, then, otherwise });
            }
            StmtKind::If { condition, then, otherwise } => {
                StmtKind::If { condition: self.hoist(cx, condition), then, otherwise }
            }
            StmtKind::For { init, condition, step, body } => {
                let condition = condition.map(|condition| self.in_place(cx, condition));
                StmtKind::For {
                    init,
                    condition,
                    step: step.map(|step| self.in_place(cx, step)),
                    body,
                }
            }
            StmtKind::While { condition, body } => {
                StmtKind::While { condition: self.in_place(cx, condition), body }
            }
            StmtKind::DoWhile { body, condition } => {
                StmtKind::DoWhile { body, condition: self.in_place(cx, condition) }
            }
            _ => return,
        };
        if !self.before.is_empty() {
            self.before.push(cx.stmt(kind));
            let all = cx.group(&self.before);
            cx.replace_stmt(id, all);
            self.before.clear();
        }
    }
}

impl Temporaries {
    fn evaluate(&mut self, cx: &mut Context, effect: ExprId) {
        let statement = match cx[effect].kind {
            ExprKind::Sequence(steps) => {
                return (0..steps.len()).for_each(|at| self.evaluate(cx, cx[steps][at]));
            }
            ExprKind::Bind(temporary, value) => {
                StmtKind::Declare(temporary, Some(self.hoist(cx, value)))
            }
            _ if cx[effect].features.intersects(Features::EFFECTS) => {
                StmtKind::Expr(self.hoist(cx, effect))
            }
            _ => return,
        };
        self.before.push(cx.stmt(statement));
    }

    /// Operands can be evaluated in any order by now, so part of one may run before the others.
    fn hoist(&mut self, cx: &mut Context, id: ExprId) -> ExprId {
        let expr = cx[id];
        let always_evaluated = match expr.kind {
            _ if !expr.features.contains(Features::TEMPORARY) => return id,
            ExprKind::Sequence(steps) => {
                (0..steps.len() - 1).for_each(|at| self.evaluate(cx, cx[steps][at]));
                return self.hoist(cx, cx[steps][steps.len() - 1]);
            }
            ExprKind::Conditional(first, ..) => Some(first),
            ExprKind::Binary(op, first, _) if op.short_circuits() => Some(first),
            _ => None,
        };
        let kind = cx.map_operands(expr.kind, &mut |cx, operand| {
            if always_evaluated.is_none_or(|first| first == operand) {
                self.hoist(cx, operand)
            } else {
                self.in_place(cx, operand)
            }
        });
        cx.module.add_expr(kind, expr.ty, expr.precision, expr.span)
    }

    fn in_place(&mut self, cx: &mut Context, id: ExprId) -> ExprId {
        let expr = cx[id];
        match expr.kind {
            _ if !expr.features.contains(Features::TEMPORARY) => id,
            ExprKind::Bind(temporary, value) => {
                self.before.push(cx.stmt(StmtKind::Declare(temporary, None)));
                let value = self.in_place(cx, value);
                assign(temporary, value).build(cx)
            }
            kind => {
                let kind = cx.map_operands(kind, &mut |cx, operand| self.in_place(cx, operand));
                cx.module.add_expr(kind, expr.ty, expr.precision, expr.span)
            }
        }
    }
}
