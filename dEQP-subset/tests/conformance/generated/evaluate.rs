//! What a generated program must compute. This shares nothing with the translator.
//!
//! Operands and arguments are evaluated from left to right, and the target of an assignment before
//! its value. Arguments are copied in as they are evaluated, and copied out after the call.

use super::tree::{
    Direction, Expr, Kind, Loop, LoopForm, Operator, Program, Selector, Stmt, Type, Variable,
};

/// Floats up to this size have exact products and sums.
const MAX_FLOAT: i32 = 1 << 11;
const MAX_STEPS: u32 = 50_000;

/// The specification allows more than one outcome, or the program runs for too long.
#[derive(Debug)]
pub struct NoSingleResult;

type Outcome<T> = Result<T, NoSingleResult>;
type Value = Vec<i32>;

/// The final values of the globals.
pub fn evaluate(program: &Program) -> Outcome<Vec<Value>> {
    let mut machine = Machine { program, slots: vec![Vec::new(); program.slots], steps: 0 };
    for (global, value) in &program.globals {
        machine.store(&Place::of(global), value);
    }
    machine.call(program.functions.len() - 1, &[])?;
    program.globals.iter().map(|(global, _)| machine.load(&Place::of(global))).collect()
}

/// Some components of one variable.
struct Place {
    slot: usize,
    components: Vec<usize>,
}

impl Place {
    fn of(variable: &Variable) -> Self {
        Self { slot: variable.slot, components: (0..variable.ty.size()).collect() }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.slot == other.slot && self.components.iter().any(|at| other.components.contains(at))
    }
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

struct Machine<'a> {
    program: &'a Program,
    /// Nothing recurses, so each declaration needs only one slot. `None` is uninitialized.
    slots: Vec<Vec<Option<i32>>>,
    steps: u32,
}

impl Machine<'_> {
    fn load(&self, place: &Place) -> Outcome<Value> {
        let load = |&at: &usize| self.slots[place.slot].get(at).copied().flatten();
        place.components.iter().map(load).collect::<Option<_>>().ok_or(NoSingleResult)
    }

    fn store(&mut self, place: &Place, value: &[i32]) {
        let slot = &mut self.slots[place.slot];
        for (&at, &component) in place.components.iter().zip(value) {
            slot.resize(slot.len().max(at + 1), None);
            slot[at] = Some(component);
        }
    }

    /// The components of a value of type `base` that `selector` picks.
    fn select(&mut self, base: Type, selector: &Selector) -> Outcome<Vec<usize>> {
        let part = match selector {
            Selector::Swizzle(components) => return Ok(components.clone()),
            Selector::Field(field) => *field,
            Selector::Index(index) => self.value(index)?[0] as usize,
        };
        let parts = base.parts();
        let start: usize = parts[..part].iter().map(|earlier| earlier.size()).sum();
        Ok((start..start + parts[part].size()).collect())
    }

    fn locate(&mut self, expr: &Expr) -> Outcome<Place> {
        match &*expr.kind {
            Kind::Variable(variable) => Ok(Place::of(variable)),
            Kind::Select(base, selector) => {
                let whole = self.locate(base)?;
                let picked = self.select(base.ty, selector)?;
                let components = picked.iter().map(|&at| whole.components[at]).collect();
                Ok(Place { components, ..whole })
            }
            _ => unreachable!("only places are written"),
        }
    }

    /// In `a[f()]`, nothing says whether `a` is read before `f` changes it.
    fn read(&mut self, expr: &Expr) -> Outcome<(Place, Value)> {
        let mut root = expr;
        while let Kind::Select(base, _) = &*root.kind {
            root = base;
        }
        let slot = self.locate(root)?.slot;
        let before = self.slots[slot].clone();
        let place = self.locate(expr)?;
        let value = self.load(&place)?;
        let mut pairs = place.components.iter().zip(&value);
        let is_unchanged = pairs.all(|(&at, &now)| before.get(at) == Some(&Some(now)));
        if is_unchanged { Ok((place, value)) } else { Err(NoSingleResult) }
    }

    fn holds(&mut self, condition: &Expr) -> Outcome<bool> {
        Ok(self.value(condition)?[0] != 0)
    }

    fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        self.steps += 1;
        let value = if expr.is_place() { self.read(expr)?.1 } else { self.compute(expr)? };
        let is_inexact = expr.ty.is_float() && value.iter().any(|x| x.abs() > MAX_FLOAT);
        if is_inexact || self.steps > MAX_STEPS { Err(NoSingleResult) } else { Ok(value) }
    }

    fn compute(&mut self, expr: &Expr) -> Outcome<Value> {
        Ok(match &*expr.kind {
            Kind::Literal(value) => value.clone(),
            Kind::Variable(_) => unreachable!("a variable is a place"),
            Kind::Select(base, selector) => {
                let whole = self.value(base)?;
                self.select(base.ty, selector)?.iter().map(|&at| whole[at]).collect()
            }
            Kind::Negate(operand) if expr.ty == Type::Bool => vec![self.value(operand)?[0] ^ 1],
            Kind::Negate(operand) => apply(Operator::Subtract, &[0], &self.value(operand)?),
            Kind::Binary(Operator::And, a, b) => vec![(self.holds(a)? && self.holds(b)?).into()],
            Kind::Binary(Operator::Or, a, b) => vec![(self.holds(a)? || self.holds(b)?).into()],
            Kind::Binary(op, a, b) => {
                operate(*op, (a.ty, &self.value(a)?), (b.ty, &self.value(b)?))
            }
            Kind::Assign(None, target, value) => {
                let (place, value) = (self.locate(target)?, self.value(value)?);
                self.store(&place, &value);
                value
            }
            Kind::Assign(Some(op), target, operand) => {
                let (place, by) = (self.locate(target)?, self.value(operand)?);
                let new = operate(*op, (target.ty, &self.load(&place)?), (operand.ty, &by));
                self.store(&place, &new);
                new
            }
            Kind::Step { target, by, is_postfix } => {
                let (place, old) = self.read(target)?;
                let new = apply(Operator::Add, &old, &[*by]);
                self.store(&place, &new);
                if *is_postfix { old } else { new }
            }
            Kind::Conditional(condition, then, otherwise) => {
                let chosen = if self.holds(condition)? { then } else { otherwise };
                self.value(chosen)?
            }
            Kind::Sequence(first, second) => self.value(first).and_then(|_| self.value(second))?,
            Kind::Construct(arguments) => {
                let values: Outcome<Vec<_>> = arguments.iter().map(|a| self.value(a)).collect();
                values?.concat()[..expr.ty.size()].to_vec()
            }
            Kind::Call(function, arguments) => self.call(*function, arguments)?,
            Kind::Length(array) => self.value(array).map(|_| vec![2])?,
            Kind::Split(number, whole) => {
                let (value, place) = (self.value(number)?, self.locate(whole)?);
                self.store(&place, &value);
                vec![0; value.len()]
            }
        })
    }

    fn call(&mut self, function: usize, arguments: &[Expr]) -> Outcome<Value> {
        let function = &self.program.functions[function];
        let (mut copied_in, mut targets) = (Vec::new(), Vec::<(Place, &Variable)>::new());
        for ((direction, parameter), argument) in function.parameters.iter().zip(arguments) {
            let (target, value) = match direction {
                Direction::In => (None, self.value(argument)?),
                Direction::InOut => self.read(argument).map(|(at, value)| (Some(at), value))?,
                Direction::Out => (Some(self.locate(argument)?), Vec::new()),
            };
            copied_in.push(value);
            targets.extend(target.map(|target| (target, parameter)));
        }
        for ((_, parameter), value) in function.parameters.iter().zip(copied_in) {
            self.slots[parameter.slot] = value.into_iter().map(Some).collect();
        }
        let flow = self.run(&function.body)?;
        for (position, (target, parameter)) in targets.iter().enumerate() {
            // The order of the copies out is open.
            if targets[..position].iter().any(|(earlier, _)| earlier.overlaps(target)) {
                return Err(NoSingleResult);
            }
            self.store(target, &self.load(&Place::of(parameter))?);
        }
        Ok(if let Flow::Return(result) = flow { result } else { Vec::new() })
    }

    fn run<'s>(&mut self, statements: impl IntoIterator<Item = &'s Stmt>) -> Outcome<Flow> {
        for statement in statements {
            match self.execute(statement)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn execute(&mut self, statement: &Stmt) -> Outcome<Flow> {
        match statement {
            Stmt::Expr(expr) => self.value(expr).map(|_| Flow::Next),
            Stmt::Declare(variable, value) => {
                self.slots[variable.slot] = self.value(value)?.into_iter().map(Some).collect();
                Ok(Flow::Next)
            }
            Stmt::Block(body) => self.run(body),
            Stmt::If(condition, then, otherwise) => {
                let chosen = if self.holds(condition)? { then } else { otherwise };
                self.run(chosen)
            }
            Stmt::Loop(repeated) => self.repeat(repeated),
            Stmt::Switch(selector, arms) => self.switch(selector, arms),
            Stmt::Break => Ok(Flow::Break),
            Stmt::Continue => Ok(Flow::Continue),
            Stmt::Return(None) => Ok(Flow::Return(Vec::new())),
            Stmt::Return(Some(result)) => self.value(result).map(Flow::Return),
        }
    }

    fn repeat(&mut self, Loop { form, counter, limit, condition, body }: &Loop) -> Outcome<Flow> {
        let counter = Place::of(counter);
        self.store(&counter, &[0]);
        let mut skips_test = matches!(form, LoopForm::DoWhile);
        loop {
            if !std::mem::take(&mut skips_test) {
                let turns = self.load(&counter)?[0];
                self.store(&counter, &[turns + 1]);
                if !(turns < *limit && self.holds(condition)?) {
                    return Ok(Flow::Next);
                }
            }
            match self.run(body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                exit @ Flow::Return(_) => return Ok(exit),
            }
            if let LoopForm::For { step } = form {
                self.value(step)?;
            }
        }
    }

    fn switch(&mut self, selector: &Expr, arms: &[(Option<i32>, Vec<Stmt>)]) -> Outcome<Flow> {
        let selected = self.value(selector)?[0];
        // A jump past a declaration leaves its variable in scope, without a value.
        for statement in arms.iter().flat_map(|(_, body)| body) {
            if let Stmt::Declare(variable, _) = statement {
                self.slots[variable.slot].clear();
            }
        }
        let arm_of = |label| arms.iter().position(|(case, _)| *case == label);
        let first = arm_of(Some(selected)).or(arm_of(None)).unwrap_or(arms.len());
        Ok(match self.run(arms[first..].iter().flat_map(|(_, body)| body))? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }
}

fn operate(op: Operator, (left, a): (Type, &[i32]), (right, b): (Type, &[i32])) -> Value {
    let times_column = |v: &[i32]| [a[0] * v[0] + a[2] * v[1], a[1] * v[0] + a[3] * v[1]];
    match (op, left, right) {
        (Operator::Equal, ..) => vec![(a == b).into()],
        (Operator::NotEqual, ..) => vec![(a != b).into()],
        (Operator::Multiply, Type::Mat2, Type::Mat2 | Type::Vec2) => {
            b.chunks(2).flat_map(times_column).collect()
        }
        (Operator::Multiply, Type::Vec2, Type::Mat2) => {
            b.chunks(2).map(|column| a[0] * column[0] + a[1] * column[1]).collect()
        }
        _ => apply(op, a, b),
    }
}

/// Component by component. A scalar goes with each component of the other operand.
fn apply(op: Operator, a: &[i32], b: &[i32]) -> Value {
    let pairs = a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len()));
    let component = |(&x, &y): (&i32, &i32)| match op {
        Operator::Add => x.wrapping_add(y),
        Operator::Subtract => x.wrapping_sub(y),
        Operator::Multiply => x.wrapping_mul(y),
        Operator::BitAnd => x & y,
        Operator::BitXor | Operator::Xor => x ^ y,
        Operator::Min => x.min(y),
        Operator::Max => x.max(y),
        Operator::Less => (x < y).into(),
        Operator::Equal | Operator::NotEqual | Operator::And | Operator::Or => {
            unreachable!("{op:?} works on whole values")
        }
    };
    pairs.map(component).collect()
}
