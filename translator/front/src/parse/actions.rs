//! What the grammar's actions call: it gathers lists and spans, and hands them to the builder.

mod declarations;
mod expressions;

use bevel_ast::{ExprId, StmtId, TypeId, Variable};

use super::operators::Link;
use super::terminal::At;
use crate::check::{
    ArraySize, Builder, DeclaredType, Identifier, Jump, Member, Specifier, Written,
};
use crate::token::{Lexeme, Token};

/// Few shaders need more on the busiest stacks, so that they seldom grow.
const STACK_CAPACITY: usize = 32;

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
    #[inline]
    pub fn push<T>(list: Option<Self>, stack: &mut Vec<T>, item: T) -> Self {
        let list = list.unwrap_or(Self::of(stack));
        stack.push(item);
        list
    }

    /// Lends out a list, which may be absent, and then takes it off its stack.
    #[inline(always)]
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
    /// The last of the actions' `struct_arrays`.
    Type,
}

pub(super) struct Actions<'a> {
    pub builder: Builder<'a>,
    pub tokens: &'a [Lexeme],
    pub links: Vec<Link>,
    arguments: Vec<ExprId>,
    statements: Vec<StmtId>,
    sizes: Vec<ArraySize>,
    /// Structs, each with the list of its sizes.
    struct_arrays: Vec<(Specifier, Mark)>,
    qualifiers: Vec<Written>,
    members: Vec<Member>,
    parameters: Vec<Variable>,
    /// The type that has just been read.
    specifier: Specifier,
    /// The type of the declarators being read. No other can start before they end.
    declared: DeclaredType,
    /// The result type and name of the function whose parameters are being read.
    function: Option<(DeclaredType, Identifier)>,
    /// Struct types that stand where a value should. As a whole statement, one declares nothing.
    types_as_values: Vec<(ExprId, TypeId)>,
}

impl<'a> Actions<'a> {
    #[inline]
    pub fn new(builder: Builder<'a>, tokens: &'a [Lexeme]) -> Self {
        Self {
            builder,
            tokens,
            links: Vec::with_capacity(STACK_CAPACITY),
            arguments: Vec::with_capacity(STACK_CAPACITY),
            statements: Vec::with_capacity(STACK_CAPACITY),
            sizes: Vec::new(),
            struct_arrays: Vec::new(),
            qualifiers: Vec::new(),
            members: Vec::new(),
            parameters: Vec::new(),
            specifier: Specifier::INVALID,
            declared: DeclaredType::default(),
            function: None,
            types_as_values: Vec::new(),
        }
    }

    #[inline]
    pub fn finish(&mut self) {
        for &(value, ty) in &self.types_as_values {
            self.builder.type_as_value(ty, self.builder.span_of(value));
        }
    }

    pub fn no_statements(&self) -> Mark {
        Mark::of(&self.statements)
    }

    pub fn next_statement(&mut self, list: Mark, next: StmtId) -> Mark {
        Mark::push(Some(list), &mut self.statements, next)
    }

    pub fn braces(&mut self, list: Mark, first: At, last: At) -> StmtId {
        let span = self.span(first, last);
        Mark::take(Some(list), &mut self.statements, |body| self.builder.block(body, span))
    }

    pub fn switch(&mut self, (keyword, selector): (At, ExprId), list: Mark, last: At) -> StmtId {
        let span = self.span(keyword, last);
        Mark::take(Some(list), &mut self.statements, |body| {
            self.builder.end_switch(selector, body, span)
        })
    }

    pub fn jump(&mut self, keyword: At) -> StmtId {
        let jump = match self.token(keyword) {
            Token::Break => Jump::Break,
            Token::Continue => Jump::Continue,
            _ => Jump::Discard,
        };
        self.builder.jump(jump, self.span_at(keyword))
    }

    pub fn expression_statement(&mut self, value: ExprId, end: At) -> StmtId {
        let span = self.span_with(value, end);
        if self.types_as_values.last().is_some_and(|&(ty, _)| ty == value)
            && self.token(end - 1) != Token::RightParen
        {
            self.types_as_values.pop();
            return self.builder.empty_statement(span);
        }
        self.builder.expression_statement(value, span)
    }
}
