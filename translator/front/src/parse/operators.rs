//! Groups a flat chain of operands and operators by precedence.

use bevel_ast::{BinaryOp, ExprId};

use super::actions::{Actions, Mark};
use super::terminal::At;
use crate::token::Token;

/// Operands, each with the operator that follows it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Chain {
    /// Just one, as most have.
    Short(ExprId, At),
    /// Where its links start on their stack.
    Long(Mark),
}

/// An operand with an operator, or with `? middle :`, that still waits for what is on its right.
#[derive(Clone, Copy)]
pub(super) struct Link {
    left: ExprId,
    at: At,
    middle: Option<ExprId>,
    /// That of `+=` too.
    operator: Option<BinaryOp>,
    /// Assignment and `?:` have 0, and group to the right.
    precedence: u8,
}

impl Actions<'_> {
    #[inline(always)]
    fn link(&self, left: ExprId, at: At, middle: Option<ExprId>) -> Link {
        let binary = |operator: BinaryOp| (Some(operator), operator.precedence());
        let (operator, precedence) = match self.token(at) {
            Token::Operator(operator) => binary(operator),
            Token::Plus => binary(BinaryOp::Add),
            Token::Minus => binary(BinaryOp::Subtract),
            Token::CompoundAssign(operator) => (Some(operator), 0),
            _ => (None, 0),
        };
        Link { left, at, middle, operator, precedence }
    }

    pub(super) fn extend_chain(
        &mut self,
        chain: Option<Chain>,
        operand: ExprId,
        at: At,
        middle: Option<ExprId>,
    ) -> Chain {
        let start = match chain {
            None => Mark::of(&self.links),
            Some(Chain::Long(start)) => start,
            Some(Chain::Short(left, at)) => {
                let first = self.link(left, at, None);
                Mark::push(None, &mut self.links, first)
            }
        };
        let mut next = self.link(operand, at, middle);
        next.left = self.apply_waiting(start, operand, next.precedence.max(1));
        Chain::Long(Mark::push(Some(start), &mut self.links, next))
    }

    #[inline(never)]
    pub(super) fn end_chain(&mut self, chain: Chain, last: ExprId) -> ExprId {
        match chain {
            Chain::Short(left, at) => self.apply(self.link(left, at, None), last),
            Chain::Long(start) => self.apply_waiting(start, last, 0),
        }
    }

    /// Applies the waiting links that bind at least as tightly as `weakest`.
    #[inline(never)]
    fn apply_waiting(&mut self, start: Mark, mut right: ExprId, weakest: u8) -> ExprId {
        while self.links.len() > start.index()
            && let Some(link) = self.links.pop_if(|link| link.precedence >= weakest)
        {
            right = self.apply(link, right);
        }
        right
    }

    #[inline(always)]
    fn apply(&mut self, link: Link, right: ExprId) -> ExprId {
        let span = self.span_at(link.at);
        match (link.operator, link.middle) {
            (Some(operator), _) if link.precedence > 0 => {
                self.builder.binary(operator, link.left, right, span)
            }
            (_, Some(middle)) => self.builder.conditional(link.left, middle, right),
            (operator, None) => self.builder.assign(operator, link.left, right, span),
        }
    }
}
