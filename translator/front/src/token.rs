//! What the parser reads.

use bevel_ast::{BinaryOp, Span, Symbol, TypeId};
use bevel_builtins::Precision;

/// A token and where it stands.
///
/// A token from the body of a macro has the span of the whole use of the macro, while one from an
/// argument keeps its own. So spans need not increase: join them with [`Span::to`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// A keyword appears only where the version and the enabled extensions have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Identifier(Symbol),
    /// Any type with a keyword, `void` included.
    Type(TypeId),
    Int(u32),
    Uint(u32),
    /// The bits of an `f32`.
    Float(u32),
    Bool(bool),

    Qualifier(Qualifier),
    /// `lowp`, `mediump` or `highp`.
    PrecisionQualifier(Precision),
    Invariant,
    Precise,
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
    Break,
    Continue,
    Discard,
    Return,

    /// Any binary operator but `+` and `-`, whether or not the version has it.
    Operator(BinaryOp),
    /// `+=` and its like, whether or not the version has them.
    CompoundAssign(BinaryOp),
    Assign,
    Plus,
    Minus,
    Bang,
    Tilde,
    Increment,
    Decrement,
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

/// The storage, interpolation and memory qualifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Attribute,
    Varying,
    Uniform,
    Buffer,
    /// From ES 3.10 on, this is also how the `shared` of `layout(shared)` arrives.
    Shared,
    In,
    Out,
    InOut,
    PixelLocal,
    PixelLocalIn,
    PixelLocalOut,
    Centroid,
    Sample,
    Patch,
    Smooth,
    Flat,
    NoPerspective,
    Coherent,
    Volatile,
    Restrict,
    ReadOnly,
    WriteOnly,
}

impl Qualifier {
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Const => "const",
            Self::Attribute => "attribute",
            Self::Varying => "varying",
            Self::Uniform => "uniform",
            Self::Buffer => "buffer",
            Self::Shared => "shared",
            Self::In => "in",
            Self::Out => "out",
            Self::InOut => "inout",
            Self::PixelLocal => "__pixel_localEXT",
            Self::PixelLocalIn => "__pixel_local_inEXT",
            Self::PixelLocalOut => "__pixel_local_outEXT",
            Self::Centroid => "centroid",
            Self::Sample => "sample",
            Self::Patch => "patch",
            Self::Smooth => "smooth",
            Self::Flat => "flat",
            Self::NoPerspective => "noperspective",
            Self::Coherent => "coherent",
            Self::Volatile => "volatile",
            Self::Restrict => "restrict",
            Self::ReadOnly => "readonly",
            Self::WriteOnly => "writeonly",
        }
    }
}

impl Token {
    /// How the token is written. `None` for names, types and numbers.
    #[inline]
    pub const fn spelling(self) -> Option<&'static str> {
        Some(match self {
            Self::Identifier(_) | Self::Type(_) | Self::Int(_) | Self::Uint(_) | Self::Float(_) => {
                return None;
            }
            Self::Bool(true) => "true",
            Self::Bool(false) => "false",
            Self::Qualifier(qualifier) => qualifier.keyword(),
            Self::PrecisionQualifier(Precision::Low) => "lowp",
            Self::PrecisionQualifier(Precision::Medium) => "mediump",
            Self::PrecisionQualifier(_) => "highp",
            Self::Invariant => "invariant",
            Self::Precise => "precise",
            Self::Layout => "layout",
            Self::Precision => "precision",
            Self::Struct => "struct",
            Self::If => "if",
            Self::Else => "else",
            Self::Switch => "switch",
            Self::Case => "case",
            Self::Default => "default",
            Self::For => "for",
            Self::While => "while",
            Self::Do => "do",
            Self::Break => "break",
            Self::Continue => "continue",
            Self::Discard => "discard",
            Self::Return => "return",
            Self::Operator(operator) => operator.symbol(),
            Self::CompoundAssign(operator) => compound_spelling(operator),
            Self::Assign => "=",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Bang => "!",
            Self::Tilde => "~",
            Self::Increment => "++",
            Self::Decrement => "--",
            Self::LeftParen => "(",
            Self::RightParen => ")",
            Self::LeftBracket => "[",
            Self::RightBracket => "]",
            Self::LeftBrace => "{",
            Self::RightBrace => "}",
            Self::Dot => ".",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::Semicolon => ";",
            Self::Question => "?",
        })
    }
}

const fn compound_spelling(operator: BinaryOp) -> &'static str {
    match operator {
        BinaryOp::Multiply => "*=",
        BinaryOp::Divide => "/=",
        BinaryOp::Remainder => "%=",
        BinaryOp::Add => "+=",
        BinaryOp::Subtract => "-=",
        BinaryOp::ShiftLeft => "<<=",
        BinaryOp::ShiftRight => ">>=",
        BinaryOp::BitAnd => "&=",
        BinaryOp::BitXor => "^=",
        BinaryOp::BitOr => "|=",
        _ => "=",
    }
}
