//! Declares the temporaries that earlier passes bound inside expressions.
//!
//! What is always evaluated moves out into statements. What runs only sometimes, or on each turn of
//! a loop, moves to the front of that part, behind commas. So no control flow is ever rewritten.
//!
//! ```text
//! x = (t := i, a[t]);          int tmp1 = es_i; es_x = es_a[tmp1];
//! while (c && f((t := i, t)))  int tmp1; while (es_c && (tmp1 = es_i, es_f(tmp1)))
//! ```

use bevel_ast::{ExprId, ExprKind, Features, Node, StmtId, StmtKind, TypeId};

use crate::compose::{Term, after, assign, zero};
use crate::{Context, Contract, Fact, Visitor};

pub const CONTRACT: Contract = Contract {
    requires: &[Fact::ShortExpressions],
    precedes: &[],
    establishes: Fact::TemporariesDeclared,
};

pub fn run(cx: &mut Context) {
    cx.traverse(&mut Temporaries::default());
}

#[derive(Default)]
struct Temporaries {
    /// What goes before the visited statement.
    before: Vec<StmtId>,
    /// The optional parts that are being taken apart, each with its steps so far.
    parts: Vec<Vec<ExprId>>,
    /// What is left of the operands that have been taken apart, until their parent is.
    rests: Vec<ExprId>,
    pending: Vec<Task>,
}

impl Visitor for Temporaries {
    const INTEREST: Features = Features::TEMPORARY;

    fn stmt(&mut self, cx: &mut Context, id: StmtId) {
        // A statement before an `else if` would nest the rest of the chain one level deeper.
        let continues_chain = matches!(cx.ancestors().next(), Some(Node::Stmt(parent))
            if matches!(cx[parent].kind, StmtKind::If { otherwise, .. } if otherwise == Some(id)));
        let kind = match cx[id].kind {
            StmtKind::Expr(effect) => {
                let rest = self.hoist(cx, effect);
                self.evaluate(cx, rest);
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
                let [condition, step] =
                    [condition, step].map(|part| part.map(|part| self.in_place(cx, part)));
                StmtKind::For { init, condition, step, body }
            }
            StmtKind::While { condition, body } => {
                StmtKind::While { condition: self.in_place(cx, condition), body }
            }
            StmtKind::DoWhile { body, condition } => {
                StmtKind::DoWhile { body, condition: self.in_place(cx, condition) }
            }
            _ => return,
        };
        self.before.push(cx.stmt(kind));
        let all = if let [_] = self.before[..] { kind } else { cx.group(&self.before) };
        cx.replace_stmt(id, all);
        self.before.clear();
    }
}

impl Temporaries {
    /// As [`Self::hoist`], for an expression that must stay whole where it is.
    fn in_place(&mut self, cx: &mut Context, root: ExprId) -> ExprId {
        self.parts.push(Vec::new());
        let rest = self.hoist(cx, root);
        self.close_part(cx, rest)
    }

    fn close_part(&mut self, cx: &mut Context, rest: ExprId) -> ExprId {
        let steps = self.parts.pop().expect("a part is open");
        after(steps, rest).build(cx)
    }

    /// Takes the steps out of an expression, and returns the rest. Operands can be evaluated in any
    /// order by now, so a part of one may run before the others.
    fn hoist(&mut self, cx: &mut Context, root: ExprId) -> ExprId {
        self.pending.push(Task::Enter(root));
        while let Some(task) = self.pending.pop() {
            match task {
                Task::Enter(id) if !cx[id].features.contains(Features::TEMPORARY) => {
                    self.rests.push(id)
                }
                Task::Enter(id) => plan(cx, id, false, &mut self.pending),
                Task::ContinueChain(id) => plan(cx, id, true, &mut self.pending),
                Task::OpenPart => self.parts.push(Vec::new()),
                Task::ClosePart => {
                    let rest = self.take_rest();
                    let part = self.close_part(cx, rest);
                    self.rests.push(part);
                }
                Task::Discard => {
                    let rest = self.take_rest();
                    self.evaluate(cx, rest);
                }
                Task::Leave(id) => {
                    let rest = self.rebuilt(cx, id);
                    self.rests.push(rest);
                }
            }
        }
        self.take_rest()
    }

    fn take_rest(&mut self) -> ExprId {
        self.rests.pop().expect("each operand leaves a rest")
    }

    fn rebuilt(&mut self, cx: &mut Context, id: ExprId) -> ExprId {
        let ExprKind::Bind(temporary, _) = cx[id].kind else {
            return cx.with_operands(id, &mut self.rests);
        };
        let value = self.take_rest();
        match self.parts.last_mut() {
            Some(steps) => {
                self.before.push(cx.stmt(StmtKind::Declare(temporary, None)));
                steps.push(assign(temporary, value).build(cx));
            }
            None => self.before.push(cx.declare(temporary, value)),
        }
        zero(TypeId::VOID).build(cx)
    }

    /// Adds a step, unless it does nothing.
    fn evaluate(&mut self, cx: &mut Context, effect: ExprId) {
        match self.parts.last_mut() {
            _ if !cx[effect].features.intersects(Features::EFFECTS) => {}
            Some(steps) => steps.push(effect),
            None => self.before.push(cx.evaluate(effect)),
        }
    }
}

enum Task {
    Enter(ExprId),
    /// Enters a `?:` that is the last operand of another. Steps before it would nest the rest of
    /// the chain one level deeper, so its condition is a part of its own.
    ContinueChain(ExprId),
    /// Builds the node again from the rests of its operands.
    Leave(ExprId),
    OpenPart,
    ClosePart,
    /// Evaluates the last rest for its effects.
    Discard,
}

/// Adds the tasks for one node, the first one last.
fn plan(cx: &Context, id: ExprId, continues_chain: bool, pending: &mut Vec<Task>) {
    let (kind, start) = (cx[id].kind, pending.len());
    if let ExprKind::Sequence(steps) = kind {
        pending.extend(cx[steps].iter().flat_map(|&step| [Task::Enter(step), Task::Discard]));
        pending.pop();
    } else {
        cx.for_each_operand(kind, |operand| match kind.decider() {
            _ if is_next_link(cx, kind, operand) => pending.push(Task::ContinueChain(operand)),
            Some(first) if first != operand || continues_chain => {
                pending.extend([Task::OpenPart, Task::Enter(operand), Task::ClosePart]);
            }
            _ => pending.push(Task::Enter(operand)),
        });
        pending.push(Task::Leave(id));
    }
    pending[start..].reverse();
}

fn is_next_link(cx: &Context, parent: ExprKind, operand: ExprId) -> bool {
    matches!(parent, ExprKind::Conditional(.., last) if last == operand)
        && matches!(cx[operand].kind, ExprKind::Conditional(..))
        && cx[operand].features.contains(Features::TEMPORARY)
}
