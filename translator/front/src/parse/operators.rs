//! Groups a flat chain of operands and operators by precedence.

use bevel_ast::{BinaryOp, ExprId};

use super::actions::{Actions, Mark};
use super::terminal::At;
use crate::token::Token;

/// What stands between two operands: an operator, or `? middle :`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    at: At,
    middle: Option<ExprId>,
}

impl Link {
    pub fn operator(at: At) -> Self {
        Self { at, middle: None }
    }

    pub fn conditional(at: At, middle: ExprId) -> Self {
        Self { at, middle: Some(middle) }
    }
}

/// A link that still waits for its right operand.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    left: ExprId,
    link: Link,
    /// That of `+=` too.
    operator: Option<BinaryOp>,
    /// Assignment and `?:` have 0, and group to the right.
    precedence: u8,
}

impl Actions<'_> {
    #[inline]
    fn waiting(&self, left: ExprId, link: Link) -> Pending {
        let binary = |operator: BinaryOp| (Some(operator), operator.precedence());
        let (operator, precedence) = match self.token(link.at) {
            Token::Operator(operator) => binary(operator),
            Token::Plus => binary(BinaryOp::Add),
            Token::Minus => binary(BinaryOp::Subtract),
            Token::CompoundAssign(operator) => (Some(operator), 0),
            _ => (None, 0),
        };
        Pending { left, link, operator, precedence }
    }

    pub(super) fn start_chain(&mut self, left: ExprId, link: Link) -> Mark {
        let first = self.waiting(left, link);
        Mark::push(None, &mut self.pending, first)
    }

    pub(super) fn extend_chain(&mut self, chain: Mark, operand: ExprId, link: Link) -> Mark {
        let mut next = self.waiting(operand, link);
        next.left = self.apply(chain, operand, next.precedence.max(1));
        Mark::push(Some(chain), &mut self.pending, next)
    }

    pub(super) fn end_chain(&mut self, chain: Mark, last: ExprId) -> ExprId {
        self.apply(chain, last, 0)
    }

    /// Applies the waiting links that bind at least as tightly as `weakest`.
    #[inline]
    fn apply(&mut self, chain: Mark, mut right: ExprId, weakest: u8) -> ExprId {
        while self.pending.len() > chain.index()
            && let Some(top) = self.pending.pop_if(|top| top.precedence >= weakest)
        {
            let span = self.span_at(top.link.at);
            right = match (top.operator, top.link.middle) {
                (Some(operator), _) if top.precedence > 0 => {
                    self.builder.binary(operator, top.left, right, span)
                }
                (_, Some(middle)) => self.builder.conditional(top.left, middle, right),
                (operator, None) => self.builder.assign(operator, top.left, right, span),
            };
        }
        right
    }
}
