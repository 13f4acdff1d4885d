//! Generating an expression of a given type, no deeper than a given depth.

use super::statements::Generator;
use super::tree::{Direction, Expr, FIELDS, Kind, Operator, Selector, Type, Variable};

impl Generator<'_> {
    pub fn components(&mut self, ty: Type) -> Vec<i32> {
        let component = |scalar| match scalar {
            Type::Bit | Type::Bool => self.pick(&[0, 1]),
            Type::Float => self.pick(&[0, 1, 2, -1, 3]),
            _ => self.pick(&[0, 1, 2, 3, 5, -1, -7, 100, i32::MAX]),
        };
        ty.scalars().into_iter().map(component).collect()
    }

    /// An expression that changes something.
    pub fn effect(&mut self, depth: u32) -> Expr {
        if self.choose(3) == 2 && !self.functions.is_empty() {
            let function = self.choose(self.functions.len());
            return self.call(function, depth);
        }
        let ty = self.common_type();
        self.assignment(ty, depth)
    }

    pub fn expr(&mut self, ty: Type, depth: u32) -> Expr {
        let below = depth.saturating_sub(1);
        let kind = match self.choose(if depth == 0 { 4 } else { 18 }) {
            0 => Kind::Literal(self.components(ty)),
            1..=4 => return self.place(ty, depth),
            5..=7 => return self.assignment(ty, below),
            8..=11 => self.operation(ty, below),
            12 => Kind::Conditional(
                self.expr(Type::Bool, below),
                self.expr(ty, below),
                self.expr(ty, below),
            ),
            13 => Kind::Sequence(self.effect(below), self.expr(ty, below)),
            14 => match self.selector(ty, below) {
                Some((base, selector)) => Kind::Select(self.expr(base, below), selector),
                None => self.operation(ty, below),
            },
            _ => {
                let functions = 0..self.functions.len();
                let fitting = functions.filter(|&at| self.functions[at].result == Some(ty));
                match fitting.collect::<Vec<_>>().as_slice() {
                    [] => Kind::Sequence(self.effect(below), self.place(ty, below)),
                    fitting => {
                        let function = self.pick(fitting);
                        return self.call(function, below);
                    }
                }
            }
        };
        Expr::new(ty, kind)
    }

    fn variable(&mut self, ty: Type) -> Variable {
        let (mut names, mut usable) = (Vec::new(), Vec::new());
        for visible in self.scopes.iter().flatten().rev() {
            let variable = &visible.variable;
            if !names.contains(&&variable.name) && visible.is_usable && variable.ty == ty {
                usable.push(variable.clone());
            }
            names.push(&variable.name);
        }
        self.pick(&usable)
    }

    fn place(&mut self, ty: Type, depth: u32) -> Expr {
        let selection = if self.choose(5) > 2 { self.selector(ty, depth) } else { None };
        let kind = match selection {
            Some((base, selector)) => Kind::Select(self.place(base, depth), selector),
            None => Kind::Variable(self.variable(ty)),
        };
        Expr::new(ty, kind)
    }

    /// A type that has a part of type `ty`, and a way to select that part.
    fn selector(&mut self, ty: Type, depth: u32) -> Option<(Type, Selector)> {
        let swizzles = |base: Type| ty.is_vector() && base.element() == ty.element();
        let holds = |base: &Type| {
            base.parts().contains(&ty)
                || base.is_vector() && swizzles(*base) && base.size() >= ty.size()
        };
        let bases: Vec<_> = Type::ALL.into_iter().filter(holds).collect();
        let base = (!bases.is_empty()).then(|| self.pick(&bases))?;
        let selector = if base == Type::Record {
            Selector::Field(FIELDS.iter().position(|&(_, field)| field == ty)?)
        } else if base.is_vector() && (ty.is_vector() || self.choose(2) == 0) {
            let mut unused: Vec<_> = (0..base.size()).collect();
            let components = (0..ty.size()).map(|_| unused.remove(self.choose(unused.len())));
            Selector::Swizzle(components.collect())
        } else {
            Selector::Index(self.expr(Type::Bit, depth.saturating_sub(1)))
        };
        Some((base, selector))
    }

    fn assignment(&mut self, ty: Type, depth: u32) -> Expr {
        let target = self.place(ty, depth);
        let is_number = ty.is_integer() || ty.is_float();
        let kind = match self.choose(4) {
            1 if is_number => Kind::Step {
                target,
                by: self.pick(&[1, -1]),
                is_postfix: self.pick(&[true, false]),
            },
            2 | 3 if is_number => {
                let (op, operand) = self.arithmetic(ty);
                Kind::Assign(Some(op), target, self.expr(operand, depth))
            }
            1..=3 if ty == Type::Bit => {
                Kind::Assign(Some(Operator::BitXor), target, Expr::new(ty, Kind::Literal(vec![1])))
            }
            _ => Kind::Assign(None, target, self.expr(ty, depth)),
        };
        Expr::new(ty, kind)
    }

    /// An operator and the type of a right operand that keep the type of the left one.
    fn arithmetic(&mut self, ty: Type) -> (Operator, Type) {
        use Operator::{Add, BitXor, Multiply, Subtract};
        let op = self.pick(&[Add, Subtract, Multiply, if ty.is_float() { Add } else { BitXor }]);
        let whole = if (op, ty) == (Multiply, Type::Vec2) { Type::Mat2 } else { ty };
        (op, self.pick(&[whole, ty.scalars()[0]]))
    }

    fn operation(&mut self, ty: Type, depth: u32) -> Kind {
        let binary = |this: &mut Self, op, left, right| {
            Kind::Binary(op, this.expr(left, depth), this.expr(right, depth))
        };
        let is_number = ty.is_integer() || ty.is_float();
        match (ty, self.choose(8)) {
            (Type::Bit, 0..=3) => {
                let one = Expr::new(Type::Int, Kind::Literal(vec![1]));
                Kind::Binary(Operator::BitAnd, self.expr(Type::Int, depth), one)
            }
            (Type::Bit, _) => Kind::Construct(vec![self.expr(Type::Bool, depth)]),
            (Type::Bool, 0) => Kind::Negate(self.expr(ty, depth)),
            (Type::Bool, 1) => binary(self, Operator::Less, Type::Int, Type::Int),
            (Type::Bool, 2 | 3) => {
                let compared = self.common_type();
                let op = self.pick(&[Operator::Equal, Operator::NotEqual]);
                binary(self, op, compared, compared)
            }
            (Type::Bool, _) => {
                let op = self.pick(&[Operator::And, Operator::Or, Operator::And, Operator::Xor]);
                binary(self, op, ty, ty)
            }
            (_, 0..=2) if is_number => {
                let (op, operand) = self.arithmetic(ty);
                let (left, right) = self.pick(&[(ty, operand), (operand, ty)]);
                binary(self, op, left, right)
            }
            (_, 3) if is_number => Kind::Negate(self.expr(ty, depth)),
            (_, 4) if is_number && ty != Type::Mat2 => {
                let (op, right) =
                    self.pick(&[(Operator::Min, ty), (Operator::Max, ty.scalars()[0])]);
                binary(self, op, ty, right)
            }
            (Type::Float | Type::Vec2, 5) => {
                Kind::Split(self.expr(ty, depth), self.place(ty, depth))
            }
            (Type::Int, 5) => Kind::Length(self.expr(Type::IntArray, depth)),
            _ => {
                let arguments = self.constructor_arguments(ty).into_iter();
                Kind::Construct(arguments.map(|argument| self.expr(argument, depth)).collect())
            }
        }
    }

    /// Some of these convert, split a vector between columns, or have components to spare.
    fn constructor_arguments(&mut self, ty: Type) -> Vec<Type> {
        use Type::{Bit, Bool, Float, Int, Ivec2, Ivec4, Mat2, Vec2};
        let options: &[&[Type]] = match ty {
            Int => &[&[Bit], &[Float], &[Ivec2], &[Mat2]],
            Float => &[&[Bit], &[Bool], &[Vec2]],
            Ivec2 => &[&[Int, Int], &[Ivec4], &[Bool, Vec2]],
            Ivec4 => &[&[Ivec2, Ivec2], &[Int, Vec2, Ivec2], &[Mat2]],
            Vec2 => &[&[Float, Float], &[Bit, Vec2], &[Mat2]],
            Mat2 => &[&[Vec2, Vec2], &[Float, Vec2, Bit], &[Bool, Vec2, Vec2]],
            _ => return ty.parts(),
        };
        self.pick(options).to_vec()
    }

    fn call(&mut self, function: usize, depth: u32) -> Expr {
        let callee = &self.functions[function];
        let result = callee.result.expect("only the last function has no result");
        let parameters: Vec<_> = callee.parameters.iter().map(|(way, p)| (*way, p.ty)).collect();
        let arguments = parameters.into_iter().map(|(direction, ty)| match direction {
            Direction::In => self.expr(ty, depth),
            Direction::InOut | Direction::Out => self.place(ty, depth),
        });
        Expr::new(result, Kind::Call(function, arguments.collect()))
    }
}
