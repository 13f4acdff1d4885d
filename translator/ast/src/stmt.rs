//! Statements.

use crate::{ExprId, Features, Id, List, Span, VariableId};

pub type StmtId = Id<Stmt>;

/// A statement has one parent. [`Module::add_stmt`](crate::Module::add_stmt) makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The height of this subtree, expressions included, saturating.
    pub depth: u16,
    /// What this node or any below it does.
    pub features: Features,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StmtKind {
    Expr(ExprId),
    /// A local variable or constant, with its initializer. Structs need no statement.
    Declare(VariableId, Option<ExprId>),
    Block(List<StmtId>),
    /// Statements without a scope of their own, as in `float a, b;`. The empty statement has none.
    Group(List<StmtId>),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    /// A condition that declares a variable becomes the first statements of the body.
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    /// The labels are direct members of the body.
    Switch {
        selector: ExprId,
        body: List<StmtId>,
    },
    /// `case` with its constant, or `default`.
    Case(Option<ExprId>),
    Break,
    Continue,
    Return(Option<ExprId>),
    Discard,
}

impl StmtKind {
    pub const EMPTY: Self = Self::Group(List::EMPTY);

    pub const fn loop_body(self) -> Option<StmtId> {
        match self {
            Self::For { body, .. } | Self::While { body, .. } | Self::DoWhile { body, .. } => {
                Some(body)
            }
            _ => None,
        }
    }
}
