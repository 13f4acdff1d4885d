//! Expressions.

use bevel_builtins::{BuiltinFunction, Precision};

use crate::{Features, FunctionId, Id, Intrinsic, List, Span, TypeId, VariableId};

pub type ExprId = Id<Expr>;

/// An expression has one parent. [`Module::add_expr`](crate::Module::add_expr) makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub precision: Precision,
    /// The height of this subtree, saturating.
    pub depth: u16,
    /// What this node or any below it does.
    pub features: Features,
    pub span: Span,
}

/// Where a value starts in the module's pool of constants. Its type says how long it is.
///
/// A value is its scalars in order, matrices by column, each as 32 bits; `true` is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstantId(pub(crate) u32);

impl ConstantId {
    /// The part of an aggregate that starts `components` scalars in.
    #[must_use]
    pub const fn offset(self, components: u32) -> Self {
        Self(self.0 + components)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExprKind {
    Constant(ConstantId),
    /// Also a `const` that is used by name, so that the name reaches the output.
    Variable(VariableId),
    Unary(UnaryOp, ExprId),
    /// Operands have the same component type, except for shifts: conversions are explicit nodes.
    Binary(BinaryOp, ExprId, ExprId),
    /// `target = value`, or `target op= value`.
    Assign(Option<BinaryOp>, ExprId, ExprId),
    Step(StepOp, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    /// The comma operator, with two operands or more.
    Sequence(List<ExprId>),
    Index(ExprId, ExprId),
    Field(ExprId, u32),
    Swizzle(ExprId, Swizzle),
    /// A constructor or conversion of the expression's type.
    Construct(List<ExprId>),
    Call(FunctionId, List<ExprId>),
    Builtin(BuiltinFunction, List<ExprId>),
    /// `.length()` of an unsized array, or of an operand whose effects must be kept.
    Length(ExprId),
    /// After lowering: something from Metal's library or from our support functions.
    Metal(Intrinsic, List<ExprId>),
    /// During lowering: declares a temporary for the rest of the enclosing statement, and sets it.
    Bind(VariableId, ExprId),
}

impl ExprKind {
    /// The base of an index, field or swizzle.
    #[inline]
    pub const fn selected_from(self) -> Option<ExprId> {
        match self {
            Self::Index(base, _) | Self::Field(base, _) | Self::Swizzle(base, _) => Some(base),
            _ => None,
        }
    }

    /// The first operand of `?:`, `&&` or `||`, which decides whether the others are evaluated.
    #[inline]
    pub const fn decider(self) -> Option<ExprId> {
        match self {
            Self::Conditional(first, ..) | Self::Binary(BinaryOp::And | BinaryOp::Or, first, _) => {
                Some(first)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepOp {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl StepOp {
    pub const fn is_postfix(self) -> bool {
        matches!(self, Self::PostIncrement | Self::PostDecrement)
    }

    pub const fn arithmetic(self) -> BinaryOp {
        match self {
            Self::PreIncrement | Self::PostIncrement => BinaryOp::Add,
            Self::PreDecrement | Self::PostDecrement => BinaryOp::Subtract,
        }
    }

    pub const fn symbol(self) -> &'static str {
        if matches!(self.arithmetic(), BinaryOp::Add) { "++" } else { "--" }
    }
}

/// A binary operator. After lowering, comparisons of vectors are component-wise, as in Metal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Xor,
    Or,
}

impl BinaryOp {
    #[rustfmt::skip]
    pub const ALL: [Self; 19] = {
        use BinaryOp::*;
        [
            Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight, Less, Greater,
            LessEqual, GreaterEqual, Equal, NotEqual, BitAnd, BitXor, BitOr, And, Xor, Or,
        ]
    };

    pub const fn symbol(self) -> &'static str {
        self.spelling().0
    }

    /// How tightly the operator binds, from 1 for `||`. C++ agrees wherever it has the operator.
    pub const fn precedence(self) -> u8 {
        self.spelling().1
    }

    const fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Multiply => ("*", 11),
            Self::Divide => ("/", 11),
            Self::Remainder => ("%", 11),
            Self::Add => ("+", 10),
            Self::Subtract => ("-", 10),
            Self::ShiftLeft => ("<<", 9),
            Self::ShiftRight => (">>", 9),
            Self::Less => ("<", 8),
            Self::Greater => (">", 8),
            Self::LessEqual => ("<=", 8),
            Self::GreaterEqual => (">=", 8),
            Self::Equal => ("==", 7),
            Self::NotEqual => ("!=", 7),
            Self::BitAnd => ("&", 6),
            Self::BitXor => ("^", 5),
            Self::BitOr => ("|", 4),
            Self::And => ("&&", 3),
            Self::Xor => ("^^", 2),
            Self::Or => ("||", 1),
        }
    }

    pub const fn is_comparison(self) -> bool {
        matches!(self.precedence(), 7 | 8)
    }

    pub const fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub const fn short_circuits(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}

/// One to four components of a vector, each from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    len: u8,
    components: [u8; 4],
    /// Whether it was written with `rgba`, which the output keeps.
    pub is_color: bool,
}

impl Swizzle {
    #[inline]
    pub fn new(selected: &[u8]) -> Self {
        assert!(selected.len() <= 4, "a swizzle selects at most four components");
        let components = std::array::from_fn(|at| selected.get(at).copied().unwrap_or(0));
        Self { len: selected.len() as u8, components, is_color: false }
    }

    /// `count` consecutive components.
    pub fn range(first: u8, count: u8) -> Self {
        Self::new(&[0, 1, 2, 3][first.into()..(first + count).into()])
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.len.into()]
    }

    /// The one swizzle that does this and then `outer`.
    #[must_use]
    pub fn then(self, outer: Self) -> Self {
        Self { components: outer.components.map(|at| self.components[usize::from(at)]), ..outer }
    }
}
