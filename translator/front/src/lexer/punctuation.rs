//! Operators and separators.

use bevel_ast::BinaryOp;

use crate::token::Token;

/// The token that `bytes` begin with, and its length.
pub(super) fn recognize(bytes: &[u8]) -> Option<(Token, usize)> {
    separator(*bytes.first()?).map(|token| (token, 1)).or_else(|| operator(bytes))
}

/// The token that this byte is, whatever follows it.
#[inline(always)]
pub(super) const fn separator(byte: u8) -> Option<Token> {
    const TOKENS: [Option<Token>; 256] = {
        let mut table = [None; 256];
        table[b'(' as usize] = Some(Token::LeftParen);
        table[b')' as usize] = Some(Token::RightParen);
        table[b'[' as usize] = Some(Token::LeftBracket);
        table[b']' as usize] = Some(Token::RightBracket);
        table[b'{' as usize] = Some(Token::LeftBrace);
        table[b'}' as usize] = Some(Token::RightBrace);
        table[b',' as usize] = Some(Token::Comma);
        table[b':' as usize] = Some(Token::Colon);
        table[b';' as usize] = Some(Token::Semicolon);
        table[b'?' as usize] = Some(Token::Question);
        table[b'~' as usize] = Some(Token::Tilde);
        table
    };
    TOKENS[byte as usize]
}

/// As [`recognize`], for the tokens that are no [`separator`].
#[inline(always)]
pub(super) fn operator(bytes: &[u8]) -> Option<(Token, usize)> {
    use BinaryOp::*;
    use Token::{CompoundAssign, Operator};

    let follows = |byte| bytes.get(1) == Some(&byte);
    let or_assign =
        |alone, operator| if follows(b'=') { (CompoundAssign(operator), 2) } else { (alone, 1) };
    let or_compare =
        |alone, operator| if follows(b'=') { (Operator(operator), 2) } else { (alone, 1) };
    let shift = |operator| match bytes.get(2) {
        Some(b'=') => (CompoundAssign(operator), 3),
        _ => (Operator(operator), 2),
    };
    Some(match bytes.first()? {
        b'.' => (Token::Dot, 1),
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
