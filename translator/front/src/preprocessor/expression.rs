//! The integer expressions of `#if`, `#elif` and `#line`.

use bevel_ast::{BinaryOp, Code, Diagnostic, Span};

use super::expand::{Item, Kind};
use super::{Fallible, Preprocessor, excerpt, fail};
use crate::leniency::Leniency;
use crate::limits::MAX_CONDITION_NESTING;
use crate::token::Token;

pub(super) struct Evaluator<'a> {
    preprocessor: &'a Preprocessor<'a>,
    /// What is left of the line. Its `End` is never consumed.
    items: &'a [Item],
    depth: usize,
    leniency: Leniency,
    /// The first name that was taken as 0.
    pub forgiven: Option<Diagnostic>,
}

impl<'a> Evaluator<'a> {
    pub fn new(preprocessor: &'a Preprocessor<'a>, items: &'a [Item], leniency: Leniency) -> Self {
        Self { preprocessor, items, depth: 0, leniency, forgiven: None }
    }

    pub fn peek(&self) -> Item {
        self.items[0]
    }

    pub fn advance(&mut self) {
        self.items = &self.items[1..];
    }

    pub fn expression(&mut self) -> Fallible<i64> {
        self.binary(0, true)
    }

    #[cold]
    fn take_as_zero(&mut self, name: &str, span: Span) -> Fallible<i64> {
        let mut error = undefined(name, span);
        // Drivers disagree about these two.
        if matches!(name, "true" | "false") {
            return Err(error);
        } else if self.leniency != Leniency::On {
            self.leniency.offer(&mut error);
            return Err(error);
        }
        self.forgiven.get_or_insert(*error);
        Ok(0)
    }

    pub fn finish(&self) -> Fallible {
        match self.peek() {
            Item { kind: Kind::End, .. } => Ok(()),
            Item { kind: Kind::Token(Token::Assign), span } => {
                fail(Code::InvalidCondition, span, "expected an operator; to compare, write `==`")
            }
            Item { span, .. } => {
                fail(Code::InvalidCondition, span, "expected an operator or the end of the line")
            }
        }
    }

    /// Reads operators that bind tighter than `floor`. An operand that `&&` or `||` does not
    /// evaluate is not `live`, and may use undefined names or divide by zero.
    fn binary(&mut self, floor: u8, live: bool) -> Fallible<i64> {
        if self.depth == MAX_CONDITION_NESTING {
            let message = format!("the expression is nested more than {} deep", self.depth);
            return fail(Code::LimitExceeded, self.peek().span, message);
        }
        self.depth += 1;
        let mut left = self.operand(live)?;
        while let Some(operator) = self.operator().filter(|op| op.precedence() > floor) {
            let span = self.peek().span;
            self.advance();
            let decided =
                matches!((operator, left != 0), (BinaryOp::And, false) | (BinaryOp::Or, true));
            let right = self.binary(operator.precedence(), live && !decided)?;
            left = match self.apply(operator, left, right) {
                Ok(value) => self.wrap(value),
                Err(problem) if live => return fail(Code::InvalidCondition, span, problem),
                Err(_) => 0,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator(&self) -> Option<BinaryOp> {
        match self.peek().kind {
            Kind::Token(Token::Plus) => Some(BinaryOp::Add),
            Kind::Token(Token::Minus) => Some(BinaryOp::Subtract),
            Kind::Token(Token::Operator(operator)) if operator != BinaryOp::Xor => Some(operator),
            _ => None,
        }
    }

    fn operand(&mut self, live: bool) -> Fallible<i64> {
        let Item { kind, span } = self.peek();
        if let Kind::End = kind {
            return fail(Code::InvalidCondition, span, "the line ends where an integer is needed");
        }
        self.advance();
        let value = match kind {
            Kind::Token(Token::Int(bits) | Token::Uint(bits)) => bits.into(),
            Kind::Token(Token::Plus) => self.binary(u8::MAX, live)?,
            Kind::Token(Token::Minus) => self.binary(u8::MAX, live)?.wrapping_neg(),
            Kind::Token(Token::Tilde) => !self.binary(u8::MAX, live)?,
            Kind::Token(Token::Bang) => (self.binary(u8::MAX, live)? == 0).into(),
            Kind::Token(Token::LeftParen) => self.parenthesized(span, live)?,
            Kind::Token(Token::Identifier(_)) | Kind::Inert(_) if !live => 0,
            Kind::Token(Token::Identifier(name)) | Kind::Inert(name) => {
                self.take_as_zero(self.preprocessor.spelling(name), span)?
            }
            Kind::Token(Token::Float(_)) => {
                return fail(Code::InvalidCondition, span, "the preprocessor has only integers");
            }
            _ => return fail(Code::InvalidCondition, span, "expected an integer"),
        };
        Ok(self.wrap(value))
    }

    fn parenthesized(&mut self, open: Span, live: bool) -> Fallible<i64> {
        let value = self.binary(0, live)?;
        if self.peek().kind != Kind::Token(Token::RightParen) {
            self.finish()?;
            return fail(Code::InvalidCondition, open, "this `(` is never closed");
        }
        self.advance();
        Ok(value)
    }

    /// Browsers compute in 32 bits. The specifications defer to C++, which takes 64.
    fn width(&self) -> u32 {
        if self.preprocessor.options.spec.is_webgl() { 32 } else { 64 }
    }

    fn wrap(&self, value: i64) -> i64 {
        let excess = 64 - self.width();
        value << excess >> excess
    }

    fn apply(&self, operator: BinaryOp, left: i64, right: i64) -> Result<i64, &'static str> {
        use BinaryOp::*;
        Ok(match operator {
            Divide | Remainder if right == 0 => return Err("division by zero"),
            ShiftLeft | ShiftRight if !(0..self.width().into()).contains(&right) => {
                return Err("the shift count is out of range");
            }
            Multiply => left.wrapping_mul(right),
            Divide => left.wrapping_div(right),
            Remainder => left.wrapping_rem(right),
            Add => left.wrapping_add(right),
            Subtract => left.wrapping_sub(right),
            ShiftLeft => left << right,
            ShiftRight => left >> right,
            Less => (left < right).into(),
            Greater => (left > right).into(),
            LessEqual => (left <= right).into(),
            GreaterEqual => (left >= right).into(),
            Equal => (left == right).into(),
            NotEqual => (left != right).into(),
            BitAnd => left & right,
            BitXor => left ^ right,
            BitOr => left | right,
            And => (left != 0 && right != 0).into(),
            Xor => ((left != 0) != (right != 0)).into(),
            Or => (left != 0 || right != 0).into(),
        })
    }
}

#[cold]
fn undefined(name: &str, span: Span) -> Box<Diagnostic> {
    let name = excerpt(name);
    let help = match name.as_str() {
        "true" | "false" => "write `1` or `0`".to_owned(),
        _ => {
            format!("unlike C, GLSL ES does not take it as 0; define it, or test `defined({name})`")
        }
    };
    let message = format!("`{name}` is not defined as an integer");
    Diagnostic::error(Code::InvalidCondition, span, message).with_help(help).into()
}
