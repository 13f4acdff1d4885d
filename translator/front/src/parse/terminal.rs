//! Tokens as the grammar sees them: those that it treats alike are one terminal.

use bevel_ast::{Span, TypeId};

use super::actions::Actions;
use super::driver::State;
use crate::check::{Identifier, Keyword};
use crate::token::{Lexeme, Token};

/// The index of a token.
pub(super) type At = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Terminal(pub Kind, pub At);

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Identifier,
    Type,
    Literal,
    Qualifier,
    Infix,
    Sign,
    Prefix,
    Step,
    Jump,
    Layout,
    Precision,
    Struct,
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Return,
    Assign,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Dot,
    Comma,
    Colon,
    Semicolon,
    Question,
    /// It follows the last token.
    End,
}

/// The parser's input, which never runs out. The driver fills in the states.
#[inline]
pub(super) fn terminals(tokens: &[Lexeme]) -> impl Iterator<Item = (State, Terminal, State)> {
    let mut at = usize::MAX;
    std::iter::repeat_with(move || {
        at = at.wrapping_add(1);
        let kind = if at < tokens.len() { tokens[at].token.into() } else { Kind::End };
        (0, Terminal(kind, at as At), 0)
    })
}

impl From<Token> for Kind {
    #[inline]
    fn from(token: Token) -> Self {
        match token {
            Token::Identifier(_) => Self::Identifier,
            Token::Type(_) => Self::Type,
            Token::Int(_) | Token::Uint(_) | Token::Float(_) | Token::Bool(_) => Self::Literal,
            Token::Qualifier(_)
            | Token::PrecisionQualifier(_)
            | Token::Invariant
            | Token::Precise => Self::Qualifier,
            Token::Operator(_) | Token::CompoundAssign(_) => Self::Infix,
            Token::Plus | Token::Minus => Self::Sign,
            Token::Bang | Token::Tilde => Self::Prefix,
            Token::Increment | Token::Decrement => Self::Step,
            Token::Break | Token::Continue | Token::Discard => Self::Jump,
            Token::Layout => Self::Layout,
            Token::Precision => Self::Precision,
            Token::Struct => Self::Struct,
            Token::If => Self::If,
            Token::Else => Self::Else,
            Token::Switch => Self::Switch,
            Token::Case => Self::Case,
            Token::Default => Self::Default,
            Token::For => Self::For,
            Token::While => Self::While,
            Token::Do => Self::Do,
            Token::Return => Self::Return,
            Token::Assign => Self::Assign,
            Token::LeftParen => Self::LeftParen,
            Token::RightParen => Self::RightParen,
            Token::LeftBracket => Self::LeftBracket,
            Token::RightBracket => Self::RightBracket,
            Token::LeftBrace => Self::LeftBrace,
            Token::RightBrace => Self::RightBrace,
            Token::Dot => Self::Dot,
            Token::Comma => Self::Comma,
            Token::Colon => Self::Colon,
            Token::Semicolon => Self::Semicolon,
            Token::Question => Self::Question,
        }
    }
}

/// What the tokens hold. The grammar passes each method only terminals of its kind.
impl Actions<'_> {
    #[inline]
    pub(super) fn token(&self, at: At) -> Token {
        self.tokens[at as usize].token
    }

    #[inline]
    pub(super) fn span_at(&self, at: At) -> Span {
        self.tokens[at as usize].span
    }

    /// From one token to another, both included.
    #[inline]
    pub(super) fn span(&self, first: At, last: At) -> Span {
        self.span_at(first).to(self.span_at(last))
    }

    #[inline]
    pub(super) fn identifier(&self, at: At) -> Identifier {
        let Token::Identifier(symbol) = self.token(at) else { unreachable!("not an identifier") };
        Identifier { symbol, span: self.span_at(at) }
    }

    #[inline]
    pub(super) fn type_at(&self, at: At) -> TypeId {
        let Token::Type(ty) = self.token(at) else { unreachable!("not a type") };
        ty
    }

    /// The type and the bits.
    #[inline]
    pub(super) fn literal_at(&self, at: At) -> (TypeId, u32) {
        match self.token(at) {
            Token::Int(bits) => (TypeId::INT, bits),
            Token::Uint(bits) => (TypeId::UINT, bits),
            Token::Float(bits) => (TypeId::FLOAT, bits),
            Token::Bool(value) => (TypeId::BOOL, value.into()),
            _ => unreachable!("not a literal"),
        }
    }

    #[inline]
    pub(super) fn keyword_at(&self, at: At) -> Keyword {
        match self.token(at) {
            Token::Qualifier(qualifier) => Keyword::Qualifier(qualifier),
            Token::PrecisionQualifier(precision) => Keyword::Precision(precision),
            Token::Invariant => Keyword::Invariant,
            Token::Precise => Keyword::Precise,
            Token::Layout => Keyword::Layout,
            _ => unreachable!("not a qualifier"),
        }
    }
}
