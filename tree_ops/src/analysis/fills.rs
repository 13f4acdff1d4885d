//! Finds the variables that are written before they are read, scalar by scalar.
//!
//! It follows straight code, both arms of an `if`, calls without a `return`, and each turn of a
//! loop whose counter is known in advance. Whatever it cannot follow counts as a read.

use std::ops::Range;

use bevel_ast::{
    BinaryOp, Direction, ExprId, ExprKind, Features, FunctionId, Module, Node, StmtId, StmtKind,
    Storage, VariableId, Walk,
};
use hashbrown::HashMap;

use super::ranges::integer;
use super::{Effects, Footprint, Ranges};

/// The steps that one shader may take. Past them, everything counts as read.
const MOST_STEPS: usize = 1 << 20;
/// How many statements and calls deep it follows the code.
const DEEPEST: u32 = 24;

pub struct Fills<'a> {
    module: &'a Module,
    effects: &'a Effects,
    ranges: &'a Ranges,
    /// The watched variables that nothing has read too early so far.
    watched: HashMap<VariableId, Progress>,
    /// The counters of the loops that are being followed.
    counters: Vec<(VariableId, i64)>,
    /// The stores of an arm of an `if`, which count only if the other arm has them too.
    tentative: Option<Vec<Part>>,
    steps: usize,
    walk: Walk,
}

struct Progress {
    is_set: Vec<bool>,
    unset: usize,
}

/// Consecutive scalars of a variable.
type Part = (VariableId, Range<usize>);

impl<'a> Fills<'a> {
    pub fn new(module: &'a Module, effects: &'a Effects, ranges: &'a Ranges) -> Self {
        let (watched, counters, walk) = Default::default();
        Self { module, effects, ranges, watched, counters, tentative: None, steps: 0, walk }
    }

    /// Those of `variables` that `code` never reads before it writes. Each has no value where the
    /// code starts or declares it. An `out` parameter is read when its function returns.
    pub fn among(&mut self, variables: &[VariableId], code: StmtId) -> Vec<VariableId> {
        self.watched = HashMap::new();
        for &variable in variables {
            let unset = self.module.types.components(self.module[variable].ty) as usize;
            if self.spend(unset / 8) {
                self.watched.insert(variable, Progress { is_set: vec![false; unset], unset });
            }
        }
        self.follow(code, 0);
        self.leave_function();
        let is_filled = |id: &VariableId| self.steps < MOST_STEPS && self.watched.contains_key(id);
        variables.iter().copied().filter(is_filled).collect()
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps < MOST_STEPS
    }

    fn follow(&mut self, id: StmtId, depth: u32) {
        let module = self.module;
        if self.watched.is_empty() || !self.spend(1) {
            return;
        }
        match module[id].kind {
            _ if depth > DEEPEST => self.read_all(Node::Stmt(id)),
            StmtKind::Block(list) | StmtKind::Group(list) => {
                module[list].iter().for_each(|&inner| self.follow(inner, depth + 1));
            }
            StmtKind::Expr(effect) => self.evaluate(effect, depth),
            StmtKind::If { condition, then, otherwise } => {
                self.read_all(Node::Expr(condition));
                let [first, second] = [Some(then), otherwise].map(|arm| self.arm(arm, depth + 1));
                if self.spend(first.len() * second.len()) {
                    first
                        .into_iter()
                        .filter(|part| second.contains(part))
                        .for_each(|part| self.set(part));
                }
            }
            StmtKind::For { body, .. }
                if let Some((counter, values)) = self.ranges.schedule(id)
                    && self.is_worth_following(id, body) =>
            {
                for value in values {
                    self.counters.push((counter, value));
                    self.follow(body, depth + 1);
                    self.counters.pop();
                }
            }
            _ => self.read_all(Node::Stmt(id)),
        }
    }

    fn arm(&mut self, arm: Option<StmtId>, depth: u32) -> Vec<Part> {
        let outer = self.tentative.replace(Vec::new());
        arm.into_iter().for_each(|arm| self.follow(arm, depth));
        std::mem::replace(&mut self.tentative, outer).unwrap_or_default()
    }

    /// Whether a loop runs every turn to its end, and names a variable that is not yet filled.
    fn is_worth_following(&mut self, id: StmtId, body: StmtId) -> bool {
        let (module, mut size, mut matters) = (self.module, 0, false);
        self.walk.start(module, Node::Stmt(body), Features::ANY);
        while let Some(node) = self.walk.next(module) {
            size += 1;
            match node {
                Node::Stmt(id) if let StmtKind::Break | StmtKind::Continue = module[id].kind => {
                    self.steps += size;
                    return false;
                }
                Node::Expr(id) if let ExprKind::Variable(named) = module[id].kind => {
                    matters |= self.watched.get(&named).is_some_and(|it| it.unset > 0);
                }
                _ => {}
            }
        }
        let turns = self.ranges.most_turns(id).unwrap_or(u64::MAX);
        self.spend(size) && matters && turns.saturating_mul(size as u64) < MOST_STEPS as u64
    }

    fn evaluate(&mut self, effect: ExprId, depth: u32) {
        let module = self.module;
        match module[effect].kind {
            ExprKind::Assign(None, target, value) => {
                self.read_all(Node::Expr(value));
                self.read_indices(target);
                self.store(target);
            }
            ExprKind::Call(callee, arguments) => {
                let is_out = |at: usize| {
                    module[module[callee].parameters[at]].storage
                        == Storage::Parameter(Direction::Out)
                };
                let all = || module[arguments].iter().copied().enumerate();
                for (at, id) in all() {
                    if is_out(at) { self.read_indices(id) } else { self.read_all(Node::Expr(id)) }
                }
                match module[callee].body {
                    _ if !self.touches_watched(callee) => {}
                    Some(body) if !module[body].features.contains(Features::RETURN) => {
                        self.follow(body, depth + 1);
                    }
                    _ => self.call(callee),
                }
                // The callee sets all of an `out` parameter, or else zeroes it.
                all().filter(|&(at, _)| is_out(at)).for_each(|(_, id)| self.store(id));
            }
            _ => self.read_all(Node::Expr(effect)),
        }
    }

    fn read_indices(&mut self, place: ExprId) {
        let mut base = place;
        while let Some(inner) = self.module[base].kind.selected_from() {
            if let ExprKind::Index(_, index) = self.module[base].kind {
                self.read_all(Node::Expr(index));
            }
            base = inner;
        }
    }

    fn store(&mut self, target: ExprId) {
        if let Some((part, true)) = self.part(target) {
            self.set(part);
        }
    }

    fn set(&mut self, (variable, scalars): Part) {
        self.steps += scalars.len() / 8;
        match (self.watched.get_mut(&variable), &mut self.tentative) {
            (None, _) => {}
            (Some(_), Some(stores)) => stores.push((variable, scalars)),
            (Some(progress), None) => {
                for is_set in &mut progress.is_set[scalars] {
                    progress.unset -= usize::from(!std::mem::replace(is_set, true));
                }
            }
        }
    }

    fn read_all(&mut self, root: Node) {
        let module = self.module;
        self.walk.start(module, root, Features::READS | Features::CALLS | Features::RETURN);
        while let Some(node) = self.walk.next(module) {
            if !self.spend(1) {
                return;
            }
            let is_selected_from = |id| {
                self.walk
                    .parent()
                    .is_some_and(|(it, _)| module[it].kind.selected_from() == Some(id))
            };
            match node {
                Node::Stmt(id) if let StmtKind::Return(_) = module[id].kind => {
                    self.leave_function()
                }
                Node::Expr(id) if let ExprKind::Call(callee, _) = module[id].kind => {
                    self.call(callee)
                }
                Node::Expr(id) if !is_selected_from(id) => self.read(id),
                _ => {}
            }
        }
    }

    fn read(&mut self, place: ExprId) {
        let Some(((variable, scalars), _)) = self.part(place) else { return };
        let progress = &self.watched[&variable];
        if progress.unset > 0 {
            self.steps += scalars.len() / 8;
            if progress.is_set[scalars].contains(&false) {
                self.watched.remove(&variable);
            }
        }
    }

    fn leave_function(&mut self) {
        let module = self.module;
        self.steps += self.watched.len();
        self.watched.retain(|&id, it| it.unset == 0 || !module[id].storage.is_written_back());
    }

    fn touches_watched(&mut self, callee: FunctionId) -> bool {
        self.steps += self.watched.len();
        self.watched
            .iter()
            .any(|(&id, it)| it.unset > 0 && may_touch(self.module, self.effects, callee, id))
    }

    /// A call that is not followed may read any global that it names.
    fn call(&mut self, callee: FunctionId) {
        let (module, effects) = (self.module, self.effects);
        self.steps += self.watched.len();
        self.watched.retain(|&id, it| it.unset == 0 || !may_touch(module, effects, callee, id));
    }

    /// The scalars of a watched variable that a place lies within, and whether it is all of them.
    fn part(&mut self, place: ExprId) -> Option<(Part, bool)> {
        let (module, types) = (self.module, &self.module.types);
        let variable = module.root_variable(place).filter(|id| self.watched.contains_key(id))?;
        let size = |id: ExprId| types.components(module[id].ty) as usize;
        let (mut start, mut count, mut is_exact, mut at) = (0, size(place), true, place);
        while let Some(base) = module[at].kind.selected_from() {
            let offset = match module[at].kind {
                ExprKind::Index(_, index) => (self.value(index))
                    .and_then(|index| usize::try_from(index).ok()?.checked_mul(size(at)))
                    .filter(|&offset| offset < size(base)),
                ExprKind::Field(_, number) => types.as_struct(module[base].ty).map(|whole| {
                    self.steps += number as usize / 8;
                    let earlier = whole.fields[..number as usize].iter();
                    earlier.map(|field| types.components(field.ty) as usize).sum()
                }),
                ExprKind::Swizzle(_, selection) => {
                    let selected = selection.components();
                    selected.is_sorted_by(|a, b| a + 1 == *b).then(|| selected[0].into())
                }
                _ => None,
            };
            match offset {
                Some(offset) => start += offset,
                None => (start, count, is_exact) = (0, size(base), false),
            }
            at = base;
        }
        Some(((variable, start..start + count), is_exact))
    }

    /// The value of an index in the turn that is being followed.
    fn value(&self, id: ExprId) -> Option<i64> {
        let expr = self.module[id];
        let value = match expr.kind {
            _ if !expr.ty.is_integer() || u32::from(expr.depth) > DEEPEST => return None,
            _ if let Some(&[bits]) = self.module.constant_value(id) => integer(expr.ty, bits),
            ExprKind::Variable(named) => self.counters.iter().find(|it| it.0 == named)?.1,
            ExprKind::Construct(operands) if let &[only] = &self.module[operands] => {
                self.value(only)?
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                match op {
                    BinaryOp::Add => left + right,
                    BinaryOp::Subtract => left - right,
                    BinaryOp::Multiply => left * right,
                    BinaryOp::Divide => left.checked_div(right)?,
                    BinaryOp::Remainder => left.checked_rem(right)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        // In this range `int` and `uint` agree, and nothing wraps.
        (0..=i32::MAX.into()).contains(&value).then_some(value)
    }
}

fn may_touch(module: &Module, effects: &Effects, callee: FunctionId, variable: VariableId) -> bool {
    effects.of(callee).footprint.conflicts_with(Footprint::writing(module, variable))
}
