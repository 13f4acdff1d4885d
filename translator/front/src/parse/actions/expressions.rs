//! The actions for operands.

use bevel_ast::{Code, Diagnostic, ExprId, Span, StepOp, TypeId, UnaryOp};

use super::{Actions, Mark, Named};
use crate::check::{ArraySize, Identifier};
use crate::parse::terminal::Literal;

impl Actions<'_> {
    /// From an expression to a token.
    fn span_with(&self, expr: ExprId, at: u32) -> Span {
        self.builder.span_of(expr).to(self.span(at, at))
    }

    pub fn literal(&mut self, literal: Literal, at: u32) -> ExprId {
        self.builder.literal(literal.ty, literal.bits, self.span(at, at))
    }

    pub fn name(&mut self, name: Identifier) -> ExprId {
        match self.builder.struct_named(name.symbol) {
            Some(ty) => self.type_as_value(ty, name.span),
            None => self.builder.name(name),
        }
    }

    #[cold]
    fn type_as_value(&mut self, ty: TypeId, span: Span) -> ExprId {
        let value = self.builder.invalid(span);
        self.types_as_values.push((value, ty));
        value
    }

    pub fn subscript_name(&mut self, name: Identifier, inside: Option<ExprId>, last: u32) -> Named {
        let span = name.span.to(self.span(last, last));
        let base = match self.builder.struct_named(name.symbol) {
            Some(ty) => Named::Type(ty, Mark::of(&self.sizes)),
            None => Named::Value(self.builder.name(name)),
        };
        self.apply_subscript(base, inside, span)
    }

    pub fn subscript(
        &mut self,
        base: Named,
        inside: Option<ExprId>,
        first: u32,
        last: u32,
    ) -> Named {
        self.apply_subscript(base, inside, self.span(first, last))
    }

    fn apply_subscript(&mut self, base: Named, inside: Option<ExprId>, span: Span) -> Named {
        let Named::Value(array) = base else {
            self.sizes.push(ArraySize { length: inside, span });
            return base;
        };
        let span = self.builder.span_of(array).to(span);
        Named::Value(match inside {
            Some(index) => self.builder.index(array, index, span),
            None => self.builder.missing_index(array, span),
        })
    }

    pub fn value(&mut self, named: Named) -> ExprId {
        match named {
            Named::Value(value) => value,
            Named::Type(_, sizes) => {
                let span = self.sizes[sizes.index()].span;
                let ty = self.subscripted_type(named);
                self.type_as_value(ty, span)
            }
        }
    }

    pub fn index(&mut self, base: ExprId, index: ExprId, last: u32) -> ExprId {
        self.builder.index(base, index, self.span_with(base, last))
    }

    pub fn unary(&mut self, operator: UnaryOp, operand: ExprId, at: u32) -> ExprId {
        self.builder.unary(operator, operand, self.span_with(operand, at))
    }

    pub fn prefix(&mut self, step: StepOp, operand: ExprId, at: u32) -> ExprId {
        self.builder.step(step, operand, self.span_with(operand, at))
    }

    pub fn postfix(&mut self, step: StepOp, operand: ExprId, at: u32) -> ExprId {
        let increments = step == StepOp::PreIncrement;
        let step = if increments { StepOp::PostIncrement } else { StepOp::PostDecrement };
        self.builder.step(step, operand, self.span_with(operand, at))
    }

    pub fn no_arguments(&self) -> Mark {
        Mark::of(&self.arguments)
    }

    pub fn first_argument(&mut self, first: ExprId) -> Mark {
        Mark::push(None, &mut self.arguments, first)
    }

    pub fn first_two_arguments(&mut self, first: ExprId, second: ExprId) -> Mark {
        let list = self.first_argument(first);
        self.next_argument(list, second)
    }

    pub fn next_argument(&mut self, list: Mark, next: ExprId) -> Mark {
        Mark::push(Some(list), &mut self.arguments, next)
    }

    pub fn sequence(&mut self, list: Mark) -> ExprId {
        Mark::take(Some(list), &mut self.arguments, |operands| self.builder.sequence(operands))
    }

    pub fn call(&mut self, name: Identifier, list: Mark, last: u32) -> ExprId {
        let span = name.span.to(self.span(last, last));
        self.builder.reach(name.span);
        Mark::take(Some(list), &mut self.arguments, |given| self.builder.call(name, given, span))
    }

    /// `f(void)`
    pub fn call_with_void(&mut self, name: Identifier, ty: TypeId, at: u32, last: u32) -> ExprId {
        if ty == TypeId::VOID {
            return self.call(name, self.no_arguments(), last);
        }
        let message = "expected an argument, found a type";
        self.builder.reject(Diagnostic::error(Code::Syntax, self.span(at, at), message))
    }

    pub fn construct(&mut self, ty: TypeId, list: Mark, first: u32, last: u32) -> ExprId {
        let span = self.span(first, last);
        Mark::take(Some(list), &mut self.arguments, |given| self.builder.construct(ty, given, span))
    }

    pub fn method(&mut self, base: ExprId, name: Identifier, list: Mark, last: u32) -> ExprId {
        let span = self.span_with(base, last);
        Mark::take(Some(list), &mut self.arguments, |given| {
            self.builder.method(base, name, given, span)
        })
    }
}
