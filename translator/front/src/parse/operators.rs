//! Groups a flat chain of operands and operators by precedence.

use bevel_ast::{BinaryOp, ExprId, UnaryOp};

use super::actions::{Actions, Mark};

/// What can stand between two operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    /// `? middle :`
    Conditional(ExprId),
}

impl Operator {
    pub fn of_sign(sign: UnaryOp) -> Self {
        Self::Binary(if sign == UnaryOp::Plus { BinaryOp::Add } else { BinaryOp::Subtract })
    }

    /// Assignment and `?:` bind least, and group to the right.
    fn precedence(self) -> u8 {
        match self {
            Self::Binary(operator) => operator.precedence(),
            Self::Assign(_) | Self::Conditional(_) => 0,
        }
    }
}

/// An operator that still waits for its right operand.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    left: ExprId,
    operator: Operator,
    precedence: u8,
    at: u32,
}

impl Actions<'_> {
    pub(super) fn start_chain(&mut self, left: ExprId, operator: Operator, at: u32) -> Mark {
        let chain = Mark::of(&self.pending);
        self.pending.push(Pending { left, operator, precedence: operator.precedence(), at });
        chain
    }

    pub(super) fn extend_chain(
        &mut self,
        chain: Mark,
        operand: ExprId,
        operator: Operator,
        at: u32,
    ) -> Mark {
        let precedence = operator.precedence();
        let left = self.apply(chain, operand, precedence.max(1));
        self.pending.push(Pending { left, operator, precedence, at });
        chain
    }

    pub(super) fn end_chain(&mut self, chain: Mark, last: ExprId) -> ExprId {
        self.apply(chain, last, 0)
    }

    /// Applies the waiting operators that bind at least as tightly as `weakest`.
    fn apply(&mut self, chain: Mark, mut right: ExprId, weakest: u8) -> ExprId {
        while self.pending.len() > chain.index()
            && let Some(top) = self.pending.pop_if(|top| top.precedence >= weakest)
        {
            let span = self.span(top.at, top.at);
            right = match top.operator {
                Operator::Binary(operator) => self.builder.binary(operator, top.left, right, span),
                Operator::Assign(operator) => self.builder.assign(operator, top.left, right, span),
                Operator::Conditional(middle) => self.builder.conditional(top.left, middle, right),
            };
        }
        right
    }
}
