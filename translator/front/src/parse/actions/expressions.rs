//! The actions for operands.

use bevel_ast::{Code, Diagnostic, ExprId, Span, StepOp, TypeId, UnaryOp};

use super::{Actions, Mark, Named};
use crate::check::ArraySize;
use crate::parse::terminal::At;
use crate::token::Token;

impl Actions<'_> {
    /// From an expression to a token.
    #[inline]
    pub(super) fn span_with(&self, expr: ExprId, at: At) -> Span {
        self.builder.span_of(expr).to(self.span_at(at))
    }

    #[inline(never)]
    pub fn literal(&mut self, at: At) -> ExprId {
        let (ty, bits) = self.literal_at(at);
        self.builder.literal(ty, bits, self.span_at(at))
    }

    #[inline(never)]
    pub fn name(&mut self, at: At) -> ExprId {
        let name = self.identifier(at);
        self.builder.variable_named(name).unwrap_or_else(|| self.other_name(at))
    }

    #[inline(never)]
    fn other_name(&mut self, at: At) -> ExprId {
        let name = self.identifier(at);
        match self.builder.struct_named(name.symbol) {
            Some(ty) => self.type_as_value(ty, name.span),
            None => self.builder.other_name(name),
        }
    }

    #[cold]
    fn type_as_value(&mut self, ty: TypeId, span: Span) -> ExprId {
        let value = self.builder.invalid(span);
        self.types_as_values.push((value, ty));
        value
    }

    pub fn subscript_name(&mut self, at: At, inside: Option<ExprId>, last: At) -> Named {
        let name = self.identifier(at);
        let base = if self.builder.struct_named(name.symbol).is_some() {
            self.struct_arrays.push((self.builder.named_type(name), Mark::of(&self.sizes)));
            Named::Type
        } else {
            Named::Value(self.name(at))
        };
        self.subscript(base, inside, at + 1, last)
    }

    pub fn subscript(&mut self, base: Named, inside: Option<ExprId>, first: At, last: At) -> Named {
        let Named::Value(array) = base else {
            self.sizes.push(ArraySize { length: inside, span: self.span(first, last) });
            return base;
        };
        Named::Value(match inside {
            Some(index) => self.index(array, index, last),
            None => self.builder.missing_index(array, self.span_with(array, last)),
        })
    }

    #[inline(never)]
    pub fn value(&mut self, named: Named) -> ExprId {
        match named {
            Named::Value(value) => value,
            Named::Type => {
                let specifier = self.subscripted_type(named);
                self.type_as_value(specifier.ty, specifier.span)
            }
        }
    }

    pub fn index(&mut self, base: ExprId, index: ExprId, last: At) -> ExprId {
        self.builder.index(base, index, self.span_with(base, last))
    }

    pub fn field(&mut self, base: ExprId, name: At) -> ExprId {
        self.builder.field(base, self.identifier(name))
    }

    pub fn prefix(&mut self, at: At, operand: ExprId) -> ExprId {
        let span = self.span_with(operand, at);
        let operator = match self.token(at) {
            Token::Increment => return self.builder.step(StepOp::PreIncrement, operand, span),
            Token::Decrement => return self.builder.step(StepOp::PreDecrement, operand, span),
            Token::Plus => UnaryOp::Plus,
            Token::Minus => UnaryOp::Negate,
            Token::Bang => UnaryOp::Not,
            _ => UnaryOp::Complement,
        };
        self.builder.unary(operator, operand, span)
    }

    pub fn postfix(&mut self, operand: ExprId, at: At) -> ExprId {
        let increments = self.token(at) == Token::Increment;
        let step = if increments { StepOp::PostIncrement } else { StepOp::PostDecrement };
        self.builder.step(step, operand, self.span_with(operand, at))
    }

    pub fn argument(&mut self, list: Option<Mark>, next: ExprId) -> Mark {
        Mark::push(list, &mut self.arguments, next)
    }

    pub fn sequence(&mut self, list: Mark) -> ExprId {
        Mark::take(Some(list), &mut self.arguments, |operands| self.builder.sequence(operands))
    }

    pub fn call(&mut self, at: At, list: Option<Mark>, last: At) -> ExprId {
        let (name, span) = (self.identifier(at), self.span(at, last));
        self.builder.reach(name.span);
        Mark::take(list, &mut self.arguments, |given| self.builder.call(name, given, span))
    }

    /// `f(void)`
    pub fn call_with_void(&mut self, name: At, ty: At, last: At) -> ExprId {
        if self.type_at(ty) == TypeId::VOID {
            return self.call(name, None, last);
        }
        let message = "expected an argument, found a type";
        self.builder.reject(Diagnostic::error(Code::Syntax, self.span_at(ty), message))
    }

    pub fn construct(
        &mut self,
        keyword: At,
        sizes: Option<Mark>,
        list: Option<Mark>,
        last: At,
    ) -> ExprId {
        let (ty, span) = (self.with_sizes(self.type_at(keyword), sizes), self.span(keyword, last));
        Mark::take(list, &mut self.arguments, |given| self.builder.construct(ty, given, span))
    }

    pub fn construct_subscripted(&mut self, named: Named, list: Option<Mark>, last: At) -> ExprId {
        let specifier = self.subscripted_type(named);
        let span = specifier.span.to(self.span_at(last));
        Mark::take(list, &mut self.arguments, |given| {
            self.builder.construct_any(specifier.ty, given, span)
        })
    }

    pub fn method(&mut self, base: ExprId, name: At, list: Option<Mark>, last: At) -> ExprId {
        let (name, span) = (self.identifier(name), self.span_with(base, last));
        Mark::take(list, &mut self.arguments, |given| self.builder.method(base, name, given, span))
    }
}
