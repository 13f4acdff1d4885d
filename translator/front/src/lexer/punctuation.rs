//! Operators and separators.

use bevel_ast::BinaryOp;

use crate::token::Token;

/// The token that begins with `first` and goes on at `bytes[at]`, and its length.
#[inline(always)]
pub(super) fn recognize(first: u8, bytes: &[u8], at: usize) -> Option<(Token, usize)> {
    use BinaryOp::*;
    use Token::{CompoundAssign, Operator};

    let follows = |byte| bytes.get(at) == Some(&byte);
    let or_assign =
        |alone, operator| if follows(b'=') { (CompoundAssign(operator), 2) } else { (alone, 1) };
    let or_compare =
        |alone, operator| if follows(b'=') { (Operator(operator), 2) } else { (alone, 1) };
    let shift = |operator| match bytes.get(at + 1) {
        Some(b'=') => (CompoundAssign(operator), 3),
        _ => (Operator(operator), 2),
    };
    Some(match first {
        b'(' => (Token::LeftParen, 1),
        b')' => (Token::RightParen, 1),
        b'[' => (Token::LeftBracket, 1),
        b']' => (Token::RightBracket, 1),
        b'{' => (Token::LeftBrace, 1),
        b'}' => (Token::RightBrace, 1),
        b'.' => (Token::Dot, 1),
        b',' => (Token::Comma, 1),
        b':' => (Token::Colon, 1),
        b';' => (Token::Semicolon, 1),
        b'?' => (Token::Question, 1),
        b'~' => (Token::Tilde, 1),
        b'=' => or_compare(Token::Assign, Equal),
        b'!' => or_compare(Token::Bang, NotEqual),
        b'<' if follows(b'<') => shift(ShiftLeft),
        b'<' => or_compare(Operator(Less), LessEqual),
        b'>' if follows(b'>') => shift(ShiftRight),
        b'>' => or_compare(Operator(Greater), GreaterEqual),
        b'+' if follows(b'+') => (Token::Increment, 2),
        b'+' => or_assign(Token::Plus, Add),
        b'-' if follows(b'-') => (Token::Decrement, 2),
        b'-' => or_assign(Token::Minus, Subtract),
        b'*' => or_assign(Operator(Multiply), Multiply),
        b'/' => or_assign(Operator(Divide), Divide),
        b'%' => or_assign(Operator(Remainder), Remainder),
        b'&' if follows(b'&') => (Operator(And), 2),
        b'&' => or_assign(Operator(BitAnd), BitAnd),
        b'^' if follows(b'^') => (Operator(Xor), 2),
        b'^' => or_assign(Operator(BitXor), BitXor),
        b'|' if follows(b'|') => (Operator(Or), 2),
        b'|' => or_assign(Operator(BitOr), BitOr),
        _ => return None,
    })
}
