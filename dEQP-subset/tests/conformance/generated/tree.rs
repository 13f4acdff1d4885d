//! The small part of GLSL ES 3.00 that generated programs are written in.
//!
//! Every component of every value is an `i32`: floats hold whole numbers, so sums and products
//! are exact in any order.

/// A type. Everything with elements has two or four, so a [`Type::Bit`] is always a valid index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    /// An `int` that is 0 or 1.
    Bit,
    Bool,
    Float,
    Ivec2,
    Ivec4,
    Vec2,
    Mat2,
    IntArray,
    Ivec2Array,
    Record,
    RecordArray,
}

pub const FIELDS: [(&str, Type); 4] =
    [("n", Type::Int), ("v", Type::Ivec2), ("a", Type::IntArray), ("on", Type::Bool)];

impl Type {
    pub const ALL: [Self; 12] = [
        Self::Int,
        Self::Bit,
        Self::Bool,
        Self::Float,
        Self::Ivec2,
        Self::Ivec4,
        Self::Vec2,
        Self::Mat2,
        Self::IntArray,
        Self::Ivec2Array,
        Self::Record,
        Self::RecordArray,
    ];

    pub fn element(self) -> Option<Self> {
        Some(match self {
            Self::Ivec2 | Self::Ivec4 | Self::IntArray => Self::Int,
            Self::Vec2 => Self::Float,
            Self::Mat2 => Self::Vec2,
            Self::Ivec2Array => Self::Ivec2,
            Self::RecordArray => Self::Record,
            _ => return None,
        })
    }

    /// The types of its elements or fields. A scalar has none.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Self::Record => FIELDS.map(|(_, ty)| ty).into(),
            Self::Ivec4 => vec![Self::Int; 4],
            _ => self.element().map_or(Vec::new(), |element| vec![element; 2]),
        }
    }

    /// The type of each component.
    pub fn scalars(self) -> Vec<Self> {
        match self.parts().as_slice() {
            [] => vec![self],
            parts => parts.iter().flat_map(|part| part.scalars()).collect(),
        }
    }

    pub fn size(self) -> usize {
        self.scalars().len()
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Ivec2 | Self::Ivec4)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::Vec2 | Self::Mat2)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Ivec2 | Self::Ivec4 | Self::Vec2)
    }
}

/// One declaration. Several can have the same name, but each has a slot of its own.
#[derive(Clone, Debug)]
pub struct Variable {
    pub slot: usize,
    pub name: String,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Expr {
    pub ty: Type,
    pub kind: Box<Kind>,
}

impl Expr {
    pub fn new(ty: Type, kind: Kind) -> Self {
        Self { ty, kind: Box::new(kind) }
    }

    pub fn is_place(&self) -> bool {
        match &*self.kind {
            Kind::Variable(_) => true,
            Kind::Select(base, _) => base.is_place(),
            _ => false,
        }
    }
}

#[derive(Debug)]
pub enum Kind {
    Literal(Vec<i32>),
    Variable(Variable),
    Select(Expr, Selector),
    /// `-` on numbers, `!` on a boolean.
    Negate(Expr),
    Binary(Operator, Expr, Expr),
    Assign(Option<Operator>, Expr, Expr),
    Step {
        target: Expr,
        by: i32,
        is_postfix: bool,
    },
    Conditional(Expr, Expr, Expr),
    Sequence(Expr, Expr),
    /// Components past those that the type needs are dropped.
    Construct(Vec<Expr>),
    Call(usize, Vec<Expr>),
    Length(Expr),
    /// `modf`, which stores a whole number unchanged and gives zero.
    Split(Expr, Expr),
}

#[derive(Debug)]
pub enum Selector {
    Index(Expr),
    Field(usize),
    Swizzle(Vec<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    BitAnd,
    BitXor,
    Min,
    Max,
    Less,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

#[derive(Debug)]
pub enum Stmt {
    Expr(Expr),
    Declare(Variable, Expr),
    Block(Vec<Stmt>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Loop(Box<Loop>),
    /// Each arm has its `case`, or is the `default`.
    Switch(Expr, Vec<(Option<i32>, Vec<Stmt>)>),
    Break,
    Continue,
    Return(Option<Expr>),
}

/// A loop whose condition is `counter++ < limit && condition`, so that it ends.
#[derive(Debug)]
pub struct Loop {
    pub form: LoopForm,
    pub counter: Variable,
    pub limit: i32,
    pub condition: Expr,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub enum LoopForm {
    For { step: Expr },
    While,
    DoWhile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    InOut,
    Out,
}

#[derive(Debug)]
pub struct Function {
    pub result: Option<Type>,
    pub parameters: Vec<(Direction, Variable)>,
    pub body: Vec<Stmt>,
}

/// Globals, and functions that call only earlier ones. The last function is the one to run.
#[derive(Debug)]
pub struct Program {
    pub globals: Vec<(Variable, Vec<i32>)>,
    pub functions: Vec<Function>,
    pub slots: usize,
}
