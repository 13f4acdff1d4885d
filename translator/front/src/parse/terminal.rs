//! Tokens as the grammar sees them: those that it treats alike are one terminal.

use bevel_ast::{StepOp, Symbol, TypeId, UnaryOp};

use super::operators::Operator;
use crate::check::{Jump, Keyword};
use crate::token::Token;

#[derive(Clone, Copy, Debug)]
pub(super) struct Literal {
    pub ty: TypeId,
    pub bits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Terminal {
    Identifier(Symbol),
    Type(TypeId),
    Literal(Literal),
    Qualifier(Keyword),
    Infix(Operator),
    Sign(UnaryOp),
    Prefix(UnaryOp),
    /// In its prefix form.
    Step(StepOp),
    Jump(Jump),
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
}

impl From<Token> for Terminal {
    #[inline]
    fn from(token: Token) -> Self {
        let literal = |ty, bits| Self::Literal(Literal { ty, bits });
        match token {
            Token::Identifier(symbol) => Self::Identifier(symbol),
            Token::Type(ty) => Self::Type(ty),
            Token::Int(bits) => literal(TypeId::INT, bits),
            Token::Uint(bits) => literal(TypeId::UINT, bits),
            Token::Float(bits) => literal(TypeId::FLOAT, bits),
            Token::Bool(value) => literal(TypeId::BOOL, value.into()),
            Token::Qualifier(qualifier) => Self::Qualifier(Keyword::Qualifier(qualifier)),
            Token::PrecisionQualifier(precision) => Self::Qualifier(Keyword::Precision(precision)),
            Token::Invariant => Self::Qualifier(Keyword::Invariant),
            Token::Precise => Self::Qualifier(Keyword::Precise),
            Token::Operator(operator) => Self::Infix(Operator::Binary(operator)),
            Token::CompoundAssign(operator) => Self::Infix(Operator::Assign(Some(operator))),
            Token::Plus => Self::Sign(UnaryOp::Plus),
            Token::Minus => Self::Sign(UnaryOp::Negate),
            Token::Bang => Self::Prefix(UnaryOp::Not),
            Token::Tilde => Self::Prefix(UnaryOp::Complement),
            Token::Increment => Self::Step(StepOp::PreIncrement),
            Token::Decrement => Self::Step(StepOp::PreDecrement),
            Token::Break => Self::Jump(Jump::Break),
            Token::Continue => Self::Jump(Jump::Continue),
            Token::Discard => Self::Jump(Jump::Discard),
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
