//! Takes a loop apart into the variable that ends it, and how that moves.

use bevel_ast::{
    BinaryOp, Direction, ExprId, ExprKind, Features, Module, Node, Search, StmtId, StmtKind,
    Storage, VariableId, Walk,
};

use super::ranges::number;
use super::{always_ends_in, for_each_written};

/// How many operands of a condition's `&&` are tried.
const MOST_TESTS: usize = 8;

/// A loop that goes on only while `counter comparison bound` holds. Each turn applies `step` to the
/// counter once, and nothing else in the loop changes it.
pub(super) struct Progress {
    pub counter: VariableId,
    pub comparison: BinaryOp,
    pub bound: ExprId,
    pub step: (BinaryOp, f64),
    pub start: Option<ExprId>,
    /// Whether the counter lives in the loop alone, and the body only sees values that passed the test.
    pub is_own: bool,
    /// Whether the header holds the start, the test and the step, and nothing more.
    pub is_bare: bool,
}

#[derive(Default)]
pub(super) struct Loops {
    search: Search,
    walk: Walk,
}

impl Loops {
    /// The first reading of a loop that `judge` makes something of.
    pub fn find<T>(
        &mut self,
        module: &Module,
        id: StmtId,
        mut judge: impl FnMut(&Progress) -> Option<T>,
    ) -> Option<T> {
        let (StmtKind::For { condition: Some(mut rest), .. }
        | StmtKind::While { condition: mut rest, .. }
        | StmtKind::DoWhile { condition: mut rest, .. }) = module[id].kind
        else {
            return None;
        };
        for _ in 0..MOST_TESTS {
            let (test, earlier) = match module[rest].kind {
                ExprKind::Binary(BinaryOp::And, earlier, last) => (last, Some(earlier)),
                _ => (rest, None),
            };
            if let ExprKind::Binary(op, left, right) = module[test].kind {
                for sides in [(left, op, right), (right, mirrored(op), left)] {
                    let found = self.progress(module, id, test, sides).and_then(|it| judge(&it));
                    if found.is_some() {
                        return found;
                    }
                }
            }
            rest = earlier?;
        }
        None
    }

    /// Whether the body runs once at most: the `do { .. } while (false)` that macros are wrapped in,
    /// or a body that always leaves.
    pub fn never_repeats(&mut self, module: &Module, id: StmtId) -> bool {
        let leaves = |kind| matches!(kind, StmtKind::Break | StmtKind::Return(_));
        match module[id].kind {
            StmtKind::DoWhile { condition, .. }
                if module.constant_value(condition) == Some(&[0]) =>
            {
                true
            }
            kind => kind.loop_body().is_some_and(|body| {
                always_ends_in(module, body, leaves) && !self.has_continue(module, body)
            }),
        }
    }

    fn progress(
        &mut self,
        module: &Module,
        id: StmtId,
        test: ExprId,
        (tested, comparison, bound): (ExprId, BinaryOp, ExprId),
    ) -> Option<Progress> {
        let (counter, in_test) = match module[tested].kind {
            ExprKind::Variable(counter) => (counter, None),
            _ => stepped_by(module, tested).map(|(counter, step)| (counter, Some(step)))?,
        };
        let is_private = match module[counter].storage {
            Storage::Local | Storage::Parameter(Direction::In) => true,
            Storage::Global => !module[id].features.contains(Features::CALLS),
            _ => false,
        };
        if !is_private || !module[counter].ty.is_scalar() {
            return None;
        }
        let (init, condition, header_step) = match module[id].kind {
            StmtKind::For { init, condition, step, .. } => (init, condition, step),
            _ => (None, None, None),
        };
        let in_header = header_step.and_then(|all| {
            parts(module, &all).iter().find_map(|&part| step_of(module, counter, part))
        });
        let step = in_test.or(in_header).or_else(|| self.step_in_body(module, id, counter))?;
        let setter = init.and_then(|init| Setter::find(module, init, counter));

        let mut stores = 0;
        self.search.for_each_expr(module, Node::Stmt(id), Features::WRITES, |store| {
            for_each_written(module, store, |target| stores += u32::from(target == counter));
        });
        if stores != 1 + u32::from(setter.is_some_and(|it| !it.declares)) {
            return None;
        }
        let is_stepped_alone = header_step.is_some_and(|it| step_of(module, counter, it).is_some());
        Some(Progress {
            counter,
            comparison,
            bound,
            step,
            // A step in the test comes before the first comparison, and may wrap.
            start: setter.filter(|_| in_test.is_none()).map(|it| it.value),
            // A later declarator sees the start, whether or not that passes the test.
            is_own: in_header.is_some()
                && setter.is_some_and(|it| {
                    it.declares && (it.is_alone || module.constant_id(it.value).is_some())
                }),
            is_bare: is_stepped_alone
                && condition == Some(test)
                && setter.is_some_and(|it| it.is_alone),
        })
    }

    /// A step among the body's own statements, which every turn reaches unless it leaves the loop.
    fn step_in_body(
        &mut self,
        module: &Module,
        id: StmtId,
        counter: VariableId,
    ) -> Option<(BinaryOp, f64)> {
        let body = module[id].kind.loop_body()?;
        let step = statements(module, &body).iter().find_map(|&it| match module[it].kind {
            StmtKind::Expr(effect) => step_of(module, counter, effect),
            _ => None,
        })?;
        (!self.has_continue(module, body)).then_some(step)
    }

    fn has_continue(&mut self, module: &Module, body: StmtId) -> bool {
        self.walk.start(module, Node::Stmt(body), Features::DEAD_END);
        std::iter::from_fn(|| self.walk.next(module))
            .any(|node| matches!(node, Node::Stmt(id) if module[id].kind == StmtKind::Continue))
    }
}

/// What gives the counter its first value, in the header of a `for`.
#[derive(Clone, Copy)]
struct Setter {
    value: ExprId,
    declares: bool,
    /// Whether it is all that the header starts with.
    is_alone: bool,
}

impl Setter {
    fn find(module: &Module, init: StmtId, counter: VariableId) -> Option<Self> {
        statements(module, &init).iter().find_map(|&id| match module[id].kind {
            StmtKind::Declare(declared, Some(value)) if declared == counter => {
                Some(Self { value, declares: true, is_alone: id == init })
            }
            StmtKind::Expr(all) => parts(module, &all).iter().find_map(|&part| {
                let ExprKind::Assign(None, target, value) = module[part].kind else { return None };
                let setter = Self { value, declares: false, is_alone: id == init && part == all };
                (module[target].kind == ExprKind::Variable(counter)).then_some(setter)
            }),
            _ => None,
        })
    }
}

/// The operands of a comma, or else the expression itself.
fn parts<'a>(module: &'a Module, id: &'a ExprId) -> &'a [ExprId] {
    match module[*id].kind {
        ExprKind::Sequence(list) => &module[list],
        _ => std::slice::from_ref(id),
    }
}

/// The statements of a block, or else the statement itself.
fn statements<'a>(module: &'a Module, id: &'a StmtId) -> &'a [StmtId] {
    match module[*id].kind {
        StmtKind::Block(list) | StmtKind::Group(list) => &module[list],
        _ => std::slice::from_ref(id),
    }
}

/// The counter and the step of a test's operand such as `++i` or `n--`.
fn stepped_by(module: &Module, id: ExprId) -> Option<(VariableId, (BinaryOp, f64))> {
    let named = |id: ExprId| match module[id].kind {
        ExprKind::Variable(variable) => Some(variable),
        _ => None,
    };
    match *parts(module, &id) {
        [only] => {
            let (ExprKind::Step(_, target) | ExprKind::Assign(_, target, _)) = module[only].kind
            else {
                return None;
            };
            let counter = named(target)?;
            Some((counter, step_of(module, counter, only)?))
        }
        // A postfix step that is spelled out: `(old = n, n = old - 1, old)`.
        [save, store, result] => {
            let (ExprKind::Bind(old, read), ExprKind::Assign(None, target, value)) =
                (module[save].kind, module[store].kind)
            else {
                return None;
            };
            let ExprKind::Binary(op, before, by) = module[value].kind else { return None };
            let counter = named(read)?;
            let is_step = [target, before, result].map(named) == [counter, old, old].map(Some);
            is_step.then_some((counter, (op, number(module, by)?)))
        }
        _ => None,
    }
}

/// The operator and the constant of `counter++`, `counter op= c` or `counter = counter op c`.
fn step_of(module: &Module, counter: VariableId, id: ExprId) -> Option<(BinaryOp, f64)> {
    let is_counter = |id: ExprId| module[id].kind == ExprKind::Variable(counter);
    match module[id].kind {
        ExprKind::Step(op, target) if is_counter(target) => Some((op.arithmetic(), 1.0)),
        ExprKind::Assign(Some(op), target, by) if is_counter(target) => {
            Some((op, number(module, by)?))
        }
        ExprKind::Assign(None, target, value) if is_counter(target) => match module[value].kind {
            ExprKind::Binary(op, old, by) if is_counter(old) => Some((op, number(module, by)?)),
            _ => None,
        },
        _ => None,
    }
}

/// The operator that compares the same way once its operands change places.
const fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Less => BinaryOp::Greater,
        BinaryOp::Greater => BinaryOp::Less,
        BinaryOp::LessEqual => BinaryOp::GreaterEqual,
        BinaryOp::GreaterEqual => BinaryOp::LessEqual,
        _ => op,
    }
}
