//! Turning a tape of random choices into a program: its functions, scopes and statements.
//!
//! The choice 0 is always the simplest, and a tape that runs out gives zeros. So any tape makes a
//! well-typed program, and shrinking the tape shrinks the program.

use super::tree::{
    Direction, Expr, Function, Kind, Loop, LoopForm, Operator, Program, Stmt, Type, Variable,
};

/// Few, so that they hide each other. Some mean something in C++ or Metal.
const NAMES: [&str; 6] = ["x", "y", "kernel", "float2", "tmp1", "select"];

pub(super) struct Visible {
    pub variable: Variable,
    /// False for a loop's counter, and for an `out` parameter that has no value yet.
    pub is_usable: bool,
}

pub(super) struct Generator<'a> {
    tape: std::slice::Iter<'a, u8>,
    pub functions: Vec<Function>,
    /// Innermost last.
    pub scopes: Vec<Vec<Visible>>,
    slots: usize,
}

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Position {
    depth: u32,
    result: Option<Type>,
    can_break: bool,
    can_continue: bool,
}

pub fn generate(tape: &[u8]) -> Program {
    let (functions, scopes) = (Vec::new(), vec![Vec::new()]);
    let mut generator = Generator { tape: tape.iter(), functions, scopes, slots: 0 };
    // One of each type that nothing hides, so that every type has a place.
    let mut globals: Vec<_> = Type::ALL.map(|ty| (format!("g{ty:?}"), ty)).into();
    globals.extend(NAMES[..2].iter().map(|&name| (name.into(), Type::Int)));
    let globals = globals.into_iter().map(|(name, ty)| {
        let value = generator.components(ty);
        (generator.declare(name, ty), value)
    });
    let globals = globals.collect();
    for _ in 0..generator.choose(8).min(4) {
        let result = generator.common_type();
        generator.function(Some(result));
    }
    generator.function(None);
    Program { globals, functions: generator.functions, slots: generator.slots }
}

impl Generator<'_> {
    /// A number below `count`. Smaller bytes give smaller numbers.
    pub fn choose(&mut self, count: usize) -> usize {
        self.tape.next().map_or(0, |&byte| usize::from(byte) * count / 256)
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.choose(options.len())].clone()
    }

    pub fn common_type(&mut self) -> Type {
        if self.choose(2) == 0 { self.pick(&Type::ALL[..3]) } else { self.pick(&Type::ALL) }
    }

    fn declare(&mut self, name: String, ty: Type) -> Variable {
        let variable = Variable { slot: self.slots, name, ty };
        self.slots += 1;
        self.innermost().push(Visible { variable: variable.clone(), is_usable: true });
        variable
    }

    fn innermost(&mut self) -> &mut Vec<Visible> {
        self.scopes.last_mut().expect("the global scope stays open")
    }

    /// A variable whose name is new in this scope, though perhaps not in those around it.
    fn local(&mut self, ty: Type) -> Variable {
        let name = self.pick(&NAMES);
        let is_taken = self.innermost().iter().any(|other| other.variable.name == name);
        self.declare(if is_taken { format!("v{}", self.slots) } else { name.into() }, ty)
    }

    fn scoped<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Vec::new());
        let filled = fill(self);
        self.scopes.pop();
        filled
    }

    /// Without a result, it is the function that `main` calls.
    fn function(&mut self, result: Option<Type>) {
        let function = self.scoped(|this| {
            let count = if result.is_some() { this.choose(4) } else { 0 };
            let parameters: Vec<_> = (0..count).map(|_| this.parameter()).collect();
            let mut body = Vec::new();
            for (at, (direction, parameter)) in parameters.iter().enumerate() {
                if *direction == Direction::Out {
                    let target = Expr::new(parameter.ty, Kind::Variable(parameter.clone()));
                    let assignment = Kind::Assign(None, target, this.expr(parameter.ty, 1));
                    body.push(Stmt::Expr(Expr::new(parameter.ty, assignment)));
                    this.innermost()[at].is_usable = true;
                }
            }
            let (depth, least) = if result.is_some() { (1, 0) } else { (2, 3) };
            let position = Position { depth, result, can_break: false, can_continue: false };
            body.extend(this.statements(least, position));
            body.extend(result.map(|ty| Stmt::Return(Some(this.expr(ty, 2)))));
            Function { result, parameters, body }
        });
        self.functions.push(function);
    }

    fn parameter(&mut self) -> (Direction, Variable) {
        let direction = self.pick(&[Direction::In, Direction::InOut, Direction::Out]);
        let ty = self.common_type();
        let parameter = self.local(ty);
        self.hide_latest(direction == Direction::Out);
        (direction, parameter)
    }

    fn hide_latest(&mut self, is_hidden: bool) {
        if let Some(latest) = self.innermost().last_mut() {
            latest.is_usable = !is_hidden;
        }
    }

    fn statements(&mut self, least: usize, position: Position) -> Vec<Stmt> {
        (0..least + self.choose(4)).map(|_| self.statement(position)).collect()
    }

    fn block(&mut self, position: Position) -> Vec<Stmt> {
        self.scoped(|this| this.statements(0, position))
    }

    fn statement(&mut self, position: Position) -> Stmt {
        let inner = Position { depth: position.depth.saturating_sub(1), ..position };
        match self.choose(if position.depth == 0 { 7 } else { 13 }) {
            0..=3 => Stmt::Expr(self.effect(3)),
            4 | 5 => {
                let ty = self.common_type();
                let value = self.expr(ty, 2);
                Stmt::Declare(self.local(ty), value)
            }
            6 => Stmt::If(self.expr(Type::Bool, 2), vec![self.jump(position)], Vec::new()),
            7 => Stmt::Block(self.block(inner)),
            8 | 9 => Stmt::If(self.expr(Type::Bool, 2), self.block(inner), self.block(inner)),
            10 | 11 => self.repetition(Position { can_break: true, can_continue: true, ..inner }),
            _ => self.switch(Position { can_break: true, ..inner }),
        }
    }

    fn jump(&mut self, position: Position) -> Stmt {
        match self.choose(4) {
            0 | 1 if position.can_continue => Stmt::Continue,
            0..=2 if position.can_break => Stmt::Break,
            // The checks see little of a program that returns early from its last function.
            0..=2 if position.result.is_none() => Stmt::Expr(self.effect(1)),
            _ => Stmt::Return(position.result.map(|ty| self.expr(ty, 2))),
        }
    }

    fn repetition(&mut self, position: Position) -> Stmt {
        let counter = self.declare(format!("turn{}", self.slots), Type::Int);
        self.hide_latest(true);
        let form = match self.choose(3) {
            0 => LoopForm::For { step: self.effect(2) },
            1 => LoopForm::While,
            _ => LoopForm::DoWhile,
        };
        let (limit, condition) = (1 + self.choose(3) as i32, self.expr(Type::Bool, 2));
        Stmt::Loop(Box::new(Loop { form, counter, limit, condition, body: self.block(position) }))
    }

    fn switch(&mut self, position: Position) -> Stmt {
        let mask = Expr::new(Type::Int, Kind::Literal(vec![3]));
        let selector = Kind::Binary(Operator::BitAnd, self.expr(Type::Int, 2), mask);
        let mut labels = vec![Some(0), Some(1), Some(2), None];
        let arms = self.scoped(|this| {
            let mut arm = |this: &mut Self| {
                let label = labels.remove(this.choose(labels.len()));
                let mut body = vec![this.statement(position)];
                body.extend(this.pick(&[true, false]).then_some(Stmt::Break));
                (label, body)
            };
            (0..=this.choose(4)).map(|_| arm(this)).collect()
        });
        Stmt::Switch(Expr::new(Type::Int, selector), arms)
    }
}
