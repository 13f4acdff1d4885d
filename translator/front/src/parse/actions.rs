//! What the grammar's actions call: it gathers lists and spans, and hands them to the builder.

mod declarations;
mod expressions;

use bevel_ast::{ExprId, Span, StmtId, Symbol, TypeId, Variable};

use super::operators::Pending;
use crate::check::{ArraySize, Builder, DeclaredType, Identifier, Member, Written};
use crate::token::Lexeme;

/// Where a list starts on its stack. It runs to the top.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark(u32);

impl Mark {
    pub fn of<T>(stack: &[T]) -> Self {
        Self(stack.len() as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Adds to a list, or starts one.
    fn push<T>(list: Option<Self>, stack: &mut Vec<T>, item: T) -> Self {
        let list = list.unwrap_or(Self::of(stack));
        stack.push(item);
        list
    }

    /// Lends out a list, which may be absent, and then takes it off its stack.
    #[inline]
    fn take<T, R>(list: Option<Self>, stack: &mut Vec<T>, with: impl FnOnce(&[T]) -> R) -> R {
        let start = list.map_or(stack.len(), Self::index);
        let result = with(&stack[start..]);
        stack.truncate(start);
        result
    }
}

/// A name followed by brackets.
#[derive(Clone, Copy, Debug)]
pub(super) enum Named {
    Value(ExprId),
    /// A struct and its array sizes.
    Type(TypeId, Mark),
}

pub(super) struct Actions<'a> {
    pub builder: Builder<'a>,
    pub tokens: &'a [Lexeme],
    pub pending: Vec<Pending>,
    arguments: Vec<ExprId>,
    statements: Vec<StmtId>,
    sizes: Vec<ArraySize>,
    qualifiers: Vec<Written>,
    members: Vec<Member>,
    parameters: Vec<Variable>,
    /// The type of the declarators being read. No other can start before they end.
    declared: DeclaredType,
    /// The result type and name of the function whose parameters are being read.
    function: Option<(DeclaredType, Identifier)>,
    /// Struct types that stand where a value should. As a whole statement, one declares nothing.
    types_as_values: Vec<(ExprId, TypeId)>,
}

impl<'a> Actions<'a> {
    pub fn new(builder: Builder<'a>, tokens: &'a [Lexeme]) -> Self {
        Self {
            builder,
            tokens,
            pending: Vec::new(),
            arguments: Vec::new(),
            statements: Vec::new(),
            sizes: Vec::new(),
            qualifiers: Vec::new(),
            members: Vec::new(),
            parameters: Vec::new(),
            declared: DeclaredType::default(),
            function: None,
            types_as_values: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Builder<'a> {
        for (value, ty) in self.types_as_values {
            self.builder.type_as_value(ty, self.builder.span_of(value));
        }
        self.builder
    }

    /// From one token to another, both included.
    #[inline]
    pub fn span(&self, first: u32, last: u32) -> Span {
        self.tokens[first as usize].span.to(self.tokens[last as usize].span)
    }

    #[inline]
    pub fn identifier(&self, symbol: Symbol, at: u32) -> Identifier {
        Identifier { symbol, span: self.span(at, at) }
    }

    pub fn no_statements(&self) -> Mark {
        Mark::of(&self.statements)
    }

    pub fn next_statement(&mut self, list: Mark, next: StmtId) -> Mark {
        Mark::push(Some(list), &mut self.statements, next)
    }

    pub fn braces(&mut self, list: Mark, first: u32, last: u32) -> StmtId {
        let span = self.span(first, last);
        Mark::take(Some(list), &mut self.statements, |body| self.builder.block(body, span))
    }

    pub fn switch(&mut self, selector: ExprId, list: Mark, first: u32, last: u32) -> StmtId {
        let span = self.span(first, last);
        Mark::take(Some(list), &mut self.statements, |body| {
            self.builder.end_switch(selector, body, span)
        })
    }

    pub fn expression_statement(&mut self, value: ExprId, first: u32, last: u32) -> StmtId {
        let span = self.span(first, last);
        let is_whole = |&mut (bare, _): &mut (ExprId, TypeId)| {
            bare == value && self.tokens[first as usize].token != crate::Token::LeftParen
        };
        match self.types_as_values.pop_if(is_whole) {
            Some(_) => self.builder.empty_statement(span),
            None => self.builder.expression_statement(value, span),
        }
    }
}
