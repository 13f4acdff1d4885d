//! Loops that provably end, and the ranges of integers that follow from them.

use bevel_ast::{
    BinaryOp, ExprId, ExprKind, Features, Module, Node, StmtId, StmtKind, TypeId, UnaryOp,
    VariableId, Walk,
};
use bevel_builtins::{BuiltinFunction as F, BuiltinVariable};
use hashbrown::HashMap;

use super::loops::{Loops, Progress};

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

    /// The range of an operation that never falls as an operand grows.
    fn each(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        Self::new(operation(self.low, other.low), operation(self.high, other.high))
    }

    pub fn is_within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }
}

/// The values of a counter that moves steadily towards a bound, and does not overflow on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counter {
    /// With the one that ends the loop.
    anywhere: Range,
    /// Those that the body sees.
    in_body: Range,
}

/// How a loop that provably ends runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Course {
    most_turns: u64,
    /// An integer whose every value is known in advance, with the first one and the step.
    schedule: Option<(VariableId, i64, i64)>,
}

impl Course {
    const fn of_at_most(most_turns: u64) -> Self {
        Self { most_turns, schedule: None }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Ranges {
    /// The variables that count the turns of the `for` loop that declares them.
    counters: HashMap<VariableId, Counter>,
    courses: HashMap<StmtId, Course>,
}

impl Ranges {
    pub fn new(module: &Module) -> Self {
        let (mut walk, mut all) = (Walk::default(), Vec::new());
        for body in module.definitions.iter().filter_map(|&function| module[function].body) {
            walk.start(module, Node::Stmt(body), Features::LOOP);
            while let Some(Node::Stmt(id)) = walk.next(module) {
                all.extend(module[id].kind.loop_body().map(|_| id));
            }
        }
        let (mut ranges, mut loops) = (Self::default(), Loops::default());
        // Outer loops come first, since their counters can bound those inside.
        all.into_iter().rev().for_each(|id| ranges.examine(module, id, &mut loops));
        ranges
    }

    fn examine(&mut self, module: &Module, id: StmtId, loops: &mut Loops) {
        let found = loops.find(module, id, |progress| {
            let (course, counter) = self.course(module, progress)?;
            Some((course, counter.filter(|_| progress.is_own).map(|it| (progress.counter, it))))
        });
        if let Some((mut course, counter)) = found {
            // Such a loop takes one turn before it tests.
            let is_late = matches!(module[id].kind, StmtKind::DoWhile { .. });
            course.most_turns = course.most_turns.saturating_add(is_late.into());
            self.courses.insert(id, course);
            self.counters.extend(counter);
        } else if loops.never_repeats(module, id) {
            self.courses.insert(id, Course::of_at_most(1));
        }
    }

    pub fn is_counter(&self, variable: VariableId) -> bool {
        self.counters.contains_key(&variable)
    }

    /// How often the body of a loop runs at most, if the loop provably ends.
    pub fn most_turns(&self, id: StmtId) -> Option<u64> {
        Some(self.courses.get(&id)?.most_turns)
    }

    /// The counter of a loop and the value that each turn sees, if those are known in advance and
    /// the header does nothing else.
    pub fn schedule(&self, id: StmtId) -> Option<(VariableId, impl Iterator<Item = i64> + use<>)> {
        let course = self.courses.get(&id)?;
        let (variable, first, step) = course.schedule?;
        Some((variable, (0..course.most_turns.cast_signed()).map(move |turn| first + turn * step)))
    }

    fn course(&self, module: &Module, progress: &Progress) -> Option<(Course, Option<Counter>)> {
        let &Progress { counter, comparison, bound, step: (op, amount), start, .. } = progress;
        let ty = module[counter].ty;
        let ends = start.and_then(|start| number(module, start)).zip(number(module, bound));
        if ty == TypeId::FLOAT {
            let stride = signed(op, amount)?;
            slack(comparison, stride)?;
            // A float counter stalls once its step is lost in rounding.
            let (first, last) = ends?;
            let moves = first.abs().max(last.abs()) < stride.abs() * 1e6 && stride.abs() > 1e-30;
            // Rounding can shorten each step by a few hundredths.
            let most_turns = (((last - first) / stride * 1.1) as u64).saturating_add(2);
            return moves.then_some((Course::of_at_most(most_turns), None));
        }
        if !ty.is_integer() {
            return None;
        }
        // The header of one loop is in the body of those around it.
        let (whole, bounds) = (Range::of_type(ty), self.range(module, bound, true));
        let start = start.map_or(whole, |start| self.range(module, start, true));
        let Some(stride) = signed(op, amount) else {
            let ends = scales_past(progress, start, bounds, whole);
            return ends.then_some((Course::of_at_most(u32::BITS.into()), None));
        };
        let step = stride as i64;
        let slack = match (comparison, ends) {
            (BinaryOp::NotEqual, Some((first, last)))
                if (last - first) * stride > 0.0 && (last - first) as i64 % step == 0 =>
            {
                -step.signum()
            }
            // Integers wrap, so it meets every value. The bound must not move away.
            (BinaryOp::NotEqual, _) if step.abs() == 1 => {
                let moves = module[bound].features.intersects(Features::READS | Features::EFFECTS);
                return (!moves).then_some((Course::of_at_most(1 << u32::BITS), None));
            }
            _ => slack(comparison, stride)?,
        };
        let (in_body, anywhere, distance) = if step > 0 {
            let last = bounds.high + slack;
            let end = start.high.max(last + step);
            (
                Range::new(start.low, last.max(start.low)),
                Range::new(start.low, end),
                last - start.low,
            )
        } else {
            let last = bounds.low + slack;
            let end = start.low.min(last + step);
            let in_body = Range::new(last.min(start.high), start.high);
            (in_body, Range::new(end, start.high), start.high - last)
        };
        let most_turns = u64::try_from(distance).map_or(0, |far| far / step.unsigned_abs() + 1);
        let schedule = ends.filter(|_| progress.is_bare).map(|_| (counter, start.low, step));
        let found = (Course { most_turns, schedule }, Some(Counter { anywhere, in_body }));
        anywhere.is_within(whole).then_some(found)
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
            ExprKind::Variable(id) if module[id].builtin == Some(BuiltinVariable::InvocationId) => {
                let count = module.modes.output_vertices.or(module.modes.geometry.invocations);
                Range::new(0, i64::from(count.unwrap_or(1)) - 1)
            }
            ExprKind::Variable(variable) => {
                let counter = self.counters.get(&variable)?;
                if in_body { counter.in_body } else { counter.anywhere }
            }
            _ if expr.depth > TALLEST_EXAMINED => return None,
            ExprKind::Binary(op, left, right) => combine(op, range(left), range(right))?,
            ExprKind::Unary(UnaryOp::Negate, operand) => {
                combine(BinaryOp::Subtract, Range::new(0, 0), range(operand))?
            }
            ExprKind::Construct(operands) => match module[operands] {
                [only] if module[only].ty.is_integer() => range(only),
                _ => return None,
            },
            ExprKind::Builtin(function @ (F::Min | F::Max | F::Clamp), operands) => {
                let at = |position: usize| range(module[operands][position]);
                match function {
                    F::Min => at(0).each(at(1), i64::min),
                    F::Max => at(0).each(at(1), i64::max),
                    // With its bounds the wrong way round, `clamp` is undefined.
                    _ => {
                        let (low, high) = (at(1), at(2));
                        (low.high <= high.low).then_some(Range::new(low.low, high.high))?
                    }
                }
            }
            _ => return None,
        };
        found.is_within(Range::of_type(expr.ty)).then_some(found)
    }
}

/// How far the last value that passes a test lies from its bound, if the counter moves towards that.
fn slack(comparison: BinaryOp, stride: f64) -> Option<i64> {
    match comparison {
        BinaryOp::Less if stride > 0.0 => Some(-1),
        BinaryOp::Greater if stride < 0.0 => Some(1),
        BinaryOp::LessEqual if stride > 0.0 => Some(0),
        BinaryOp::GreaterEqual if stride < 0.0 => Some(0),
        _ => None,
    }
}

/// Whether a positive counter is halved or doubled, at least, until it fails its test.
fn scales_past(progress: &Progress, start: Range, bound: Range, whole: Range) -> bool {
    use BinaryOp::{Divide, Greater, GreaterEqual, Less, LessEqual, Multiply, NotEqual};
    let (op, factor) = match (progress.step.0, progress.step.1 as i64) {
        (BinaryOp::ShiftRight, count @ 1..32) => (Divide, 1 << count),
        (BinaryOp::ShiftLeft, count @ 1..32) => (Multiply, 1 << count),
        other => other,
    };
    factor >= 2
        && match (op, progress.comparison) {
            (Divide, Greater) => bound.low >= 0,
            (Divide, GreaterEqual) => bound.low >= 1,
            (Divide, NotEqual) => start.low >= 0 && bound == Range::new(0, 0),
            (Multiply, Less | LessEqual) => {
                start.low >= 1 && bound.high.saturating_mul(factor) <= whole.high
            }
            _ => false,
        }
}

fn combine(op: BinaryOp, a: Range, b: Range) -> Option<Range> {
    Some(match op {
        BinaryOp::Add => Range::new(a.low + b.low, a.high + b.high),
        BinaryOp::Subtract => Range::new(a.low - b.high, a.high - b.low),
        BinaryOp::BitAnd if b.low >= 0 => Range::new(0, b.high),
        BinaryOp::BitAnd if a.low >= 0 => Range::new(0, a.high),
        BinaryOp::Multiply => {
            let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
            let products = corners.map(|(a, b)| a.saturating_mul(b));
            Range::new(products.into_iter().min()?, products.into_iter().max()?)
        }
        _ if a.low < 0 || b.low < 0 => return None,
        BinaryOp::Divide if b.low > 0 => Range::new(0, a.high / b.low),
        BinaryOp::Remainder if b.low > 0 => Range::new(0, b.high - 1),
        BinaryOp::ShiftRight if b.high < 32 => Range::new(a.low >> b.high, a.high >> b.low),
        _ => return None,
    })
}

pub(super) fn integer(ty: TypeId, bits: u32) -> i64 {
    if ty.scalar() == TypeId::UINT.scalar() { bits.into() } else { bits.cast_signed().into() }
}

pub(super) fn number(module: &Module, id: ExprId) -> Option<f64> {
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
