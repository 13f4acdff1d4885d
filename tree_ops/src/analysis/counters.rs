//! Loops that provably end, and the ranges of integers that follow from them.

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, Module, Node, StmtId, StmtKind, Storage, TypeId,
    VariableId,
};
use hashbrown::HashMap;

use super::{for_each_expr, is_written_operand};

/// The least and greatest value of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    fn of_type(ty: TypeId) -> Self {
        if ty.scalar() == TypeId::UINT.scalar() {
            Self::new(0, u32::MAX.into())
        } else {
            Self::new(i32::MIN.into(), i32::MAX.into())
        }
    }

    pub fn is_within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }
}

/// A loop whose counter moves steadily towards a bound, and does not overflow on the way.
#[derive(Clone, Copy)]
struct Counter {
    /// The values that the counter takes, the one that ends the loop included.
    anywhere: Range,
    /// Whether the number of turns is known before the shader runs.
    is_fixed: bool,
    /// The values that the body sees.
    in_body: Range,
}

/// The variables that count the turns of the `for` loop that declares them.
#[derive(Default)]
pub struct Counters(HashMap<VariableId, Counter>);

impl Counters {
    /// Records the counter of a loop, if it has one.
    pub fn examine(&mut self, module: &Module, id: StmtId) {
        if let StmtKind::For { init: Some(init), condition: Some(test), step: Some(step), body } =
            module[id].kind
            && let StmtKind::Declare(variable, Some(start)) = module[init].kind
            && module[variable].storage == Storage::Local
            && let Some(counter) = self.counter(module, variable, start, test, step)
            && !writes(module, Node::Expr(test), variable)
            && !writes(module, Node::Stmt(body), variable)
        {
            self.0.insert(variable, counter);
        }
    }

    pub fn has(&self, variable: VariableId) -> bool {
        self.0.contains_key(&variable)
    }

    fn of_loop(&self, module: &Module, id: StmtId) -> Option<&Counter> {
        let StmtKind::For { init: Some(init), .. } = module[id].kind else { return None };
        let StmtKind::Declare(variable, _) = module[init].kind else { return None };
        self.0.get(&variable)
    }

    pub fn ends(&self, module: &Module, id: StmtId) -> bool {
        self.of_loop(module, id).is_some() || never_repeats(module, id)
    }

    pub fn has_fixed_length(&self, module: &Module, id: StmtId) -> bool {
        self.of_loop(module, id).is_some_and(|counter| counter.is_fixed)
            || never_repeats(module, id)
    }

    fn counter(
        &self,
        module: &Module,
        variable: VariableId,
        start: ExprId,
        test: ExprId,
        step: ExprId,
    ) -> Option<Counter> {
        let is_counter = |id: ExprId| module[id].kind == ExprKind::Variable(variable);
        let ExprKind::Binary(comparison, left, bound) = module[test].kind else { return None };
        let stride = match module[step].kind {
            ExprKind::Step(op, target) if is_counter(target) => signed(op.arithmetic(), 1.0)?,
            ExprKind::Assign(Some(op), target, by) if is_counter(target) => {
                signed(op, number(module, by)?)?
            }
            _ => return None,
        };
        let slack = match comparison {
            _ if !is_counter(left) => return None,
            BinaryOp::Less if stride > 0.0 => -1,
            BinaryOp::Greater if stride < 0.0 => 1,
            BinaryOp::LessEqual if stride > 0.0 => 0,
            BinaryOp::GreaterEqual if stride < 0.0 => 0,
            _ => return None,
        };
        let ends = number(module, start).zip(number(module, bound));
        let (ty, is_fixed) = (module[variable].ty, ends.is_some());
        if ty == TypeId::FLOAT {
            // A float counter stalls once its step is lost in rounding.
            let (first, last) = ends?;
            let whole = Range::of_type(TypeId::INT);
            let moves = first.abs().max(last.abs()) < stride.abs() * 1e6 && stride.abs() > 1e-30;
            return moves.then_some(Counter { anywhere: whole, is_fixed, in_body: whole });
        }
        if !ty.is_integer() {
            return None;
        }
        let (start, bound) = (self.range(module, start, false), self.range(module, bound, false));
        let (in_body, anywhere) = if stride > 0.0 {
            let last = bound.high + slack;
            let end = start.high.max(last + stride as i64);
            (Range::new(start.low, last.max(start.low)), Range::new(start.low, end))
        } else {
            let last = bound.low + slack;
            let end = start.low.min(last + stride as i64);
            (Range::new(last.min(start.high), start.high), Range::new(end, start.high))
        };
        anywhere.is_within(Range::of_type(ty)).then_some(Counter { anywhere, is_fixed, in_body })
    }

    /// The values that the components of an integer expression can take. `in_body` says that it
    /// is in no loop's condition, where a counter goes one step further.
    pub fn range(&self, module: &Module, id: ExprId, in_body: bool) -> Range {
        self.exact_range(module, id, in_body).unwrap_or(Range::of_type(module[id].ty))
    }

    /// As [`Self::range`], but absent unless the operation provably does not wrap.
    pub fn exact_range(&self, module: &Module, id: ExprId, in_body: bool) -> Option<Range> {
        const TALLEST_EXAMINED: u16 = 6;
        let expr = module[id];
        if let Some(scalars) = module.constant_value(id) {
            let values = || scalars.iter().map(|&bits| integer(expr.ty, bits));
            return Some(Range::new(values().min()?, values().max()?));
        }
        let range = |operand| self.range(module, operand, in_body);
        let found = match expr.kind {
            ExprKind::Variable(variable) => {
                let counter = self.0.get(&variable)?;
                if in_body { counter.in_body } else { counter.anywhere }
            }
            _ if expr.depth > TALLEST_EXAMINED => return None,
            ExprKind::Binary(op, left, right) => combine(op, range(left), range(right))?,
            _ => return None,
        };
        found.is_within(Range::of_type(expr.ty)).then_some(found)
    }
}

/// The `do { .. } while (false)` that macros are wrapped in.
fn never_repeats(module: &Module, id: StmtId) -> bool {
    matches!(module[id].kind, StmtKind::DoWhile { condition, .. } if module.constant_value(condition) == Some(&[0]))
}

fn combine(op: BinaryOp, a: Range, b: Range) -> Option<Range> {
    Some(match op {
        BinaryOp::Add => Range::new(a.low + b.low, a.high + b.high),
        BinaryOp::Subtract => Range::new(a.low - b.high, a.high - b.low),
        BinaryOp::BitAnd if b.low >= 0 => Range::new(0, b.high),
        BinaryOp::Multiply => {
            let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let products = corners.map(|(a, b)| a.saturating_mul(b));
            Range::new(products.into_iter().min()?, products.into_iter().max()?)
        }
        _ if a.low < 0 || b.low < 0 => return None,
        BinaryOp::Divide if b.low > 0 => Range::new(0, a.high / b.low),
        BinaryOp::Remainder if b.low > 0 => Range::new(0, b.high - 1),
        _ => return None,
    })
}

fn integer(ty: TypeId, bits: u32) -> i64 {
    if ty.scalar() == TypeId::UINT.scalar() { bits.into() } else { bits.cast_signed().into() }
}

fn number(module: &Module, id: ExprId) -> Option<f64> {
    match (module[id].ty, module.constant_value(id)?) {
        (TypeId::FLOAT, &[bits]) => Some(f32::from_bits(bits).into()),
        (ty @ (TypeId::INT | TypeId::UINT), &[bits]) => Some(integer(ty, bits) as f64),
        _ => None,
    }
}

fn signed(op: BinaryOp, amount: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(amount),
        BinaryOp::Subtract => Some(-amount),
        _ => None,
    }
}

fn writes(module: &Module, node: Node, variable: VariableId) -> bool {
    let mut found = false;
    for_each_expr(module, node, Features::WRITES, &mut |id| {
        let (kind, mut position) = (module[id].kind, 0);
        module.for_each_operand(kind, |operand| {
            found |= module[operand].kind == ExprKind::Variable(variable)
                && is_written_operand(module, kind, position);
            position += 1;
        });
    });
    found
}
