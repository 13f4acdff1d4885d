//! Statements other than declarations, loops and `switch`.

use bevel_ast::{
    Code, Contents, Diagnostic, ExprId, ExprKind, Span, StmtId, StmtKind, StructKind, TypeId,
};
use bevel_builtins::{Availability, Stage};

use super::Builder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Break,
    Continue,
    Discard,
}

impl Builder<'_> {
    /// Adds a node, for the commonest kinds. Each caller knows its kind, which leaves little of this.
    #[inline(always)]
    pub(super) fn statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        let statement = self.module.make_stmt(kind, span);
        self.module.stmts.add(statement)
    }

    pub(crate) fn empty_statement(&mut self, span: Span) -> StmtId {
        self.module.add_stmt(StmtKind::EMPTY, span)
    }

    pub(crate) fn expression_statement(&mut self, value: ExprId, span: Span) -> StmtId {
        if !matches!(self.module[value].kind, ExprKind::Assign(..)) {
            self.check_discarded(value);
        }
        self.statement(StmtKind::Expr(value), span)
    }

    /// Checks an expression whose value is not used.
    pub(super) fn check_discarded(&mut self, value: ExprId) {
        self.read(value);
        let (types, ty) = (&self.module.types, self.module[value].ty);
        let is_block =
            types.as_struct(types.innermost(ty)).is_some_and(|it| it.kind != StructKind::Plain);
        if is_block || self.holds(ty, Contents::UNSIZED_ARRAY) {
            self.error(
                Code::InvalidBlock,
                self.span_of(value),
                "this is not a value: select a part of it",
            );
        }
    }

    /// Statements in braces, whose scope the caller has opened and closes.
    #[inline]
    pub(crate) fn block(&mut self, statements: &[StmtId], span: Span) -> StmtId {
        let list = self.module.stmt_lists.add_list(statements);
        self.statement(StmtKind::Block(list), span)
    }

    /// Puts braces round a declaration that is a branch or the body of a loop.
    pub(super) fn substatement(&mut self, statement: StmtId) -> StmtId {
        match self.module[statement].kind {
            StmtKind::Group(list) if list.is_empty() => statement,
            StmtKind::Declare(..) | StmtKind::Group(_) => {
                self.block(&[statement], self.module[statement].span)
            }
            _ => statement,
        }
    }

    pub(super) fn check_condition(&mut self, condition: ExprId) {
        self.read(condition);
        let ty = self.module[condition].ty;
        if ty != TypeId::BOOL && ty != TypeId::ERROR {
            let is_assignment = matches!(self.module[condition].kind, ExprKind::Assign(None, ..));
            self.not_boolean(ty, self.span_of(condition), is_assignment);
        }
    }

    #[cold]
    pub(super) fn not_boolean(&mut self, ty: TypeId, span: Span, is_assignment: bool) {
        let message = format!("a condition must be a `bool`, not `{}`", self.describe(ty));
        let mut error = Diagnostic::error(Code::ConditionNotBoolean, span, message);
        error.help.extend(match ty {
            _ if is_assignment => Some("`=` assigns: to compare, write `==`".into()),
            TypeId::FLOAT => Some("compare it, as in `x != 0.0`".into()),
            TypeId::INT | TypeId::UINT => Some("compare it, as in `x != 0`".into()),
            _ if ty.with_scalar(bevel_builtins::Scalar::Bool) == ty && ty.is_vector() => {
                Some("reduce it with `any(...)` or `all(...)`".into())
            }
            _ => None,
        });
        self.report(error);
    }

    /// Opens the scope of the first branch.
    pub(crate) fn begin_if(&mut self, condition: ExprId) -> ExprId {
        self.check_condition(condition);
        self.enter_scope();
        condition
    }

    pub(crate) fn begin_else(&mut self) {
        self.leave_scope();
        self.enter_scope();
    }

    pub(crate) fn end_if(
        &mut self,
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
        keyword: Span,
    ) -> StmtId {
        self.leave_scope();
        let span = keyword.to(self.module[otherwise.unwrap_or(then)].span);
        let then = self.substatement(then);
        let otherwise = otherwise.map(|otherwise| self.substatement(otherwise));
        self.statement(StmtKind::If { condition, then, otherwise }, span)
    }

    pub(crate) fn jump(&mut self, jump: Jump, span: Span) -> StmtId {
        let kind = match jump {
            Jump::Break => {
                if self.loops.is_empty() && !self.switches.is_open() {
                    self.error(
                        Code::MisplacedJump,
                        span,
                        "`break` is outside any loop or `switch`",
                    );
                }
                StmtKind::Break
            }
            Jump::Continue => {
                if self.loops.is_empty() {
                    self.error(Code::MisplacedJump, span, "`continue` is outside any loop");
                }
                StmtKind::Continue
            }
            Jump::Discard => {
                self.is_available("`discard`", span, Availability::ALWAYS.only_in(Stage::Fragment));
                StmtKind::Discard
            }
        };
        self.module.add_stmt(kind, span)
    }

    pub(crate) fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> StmtId {
        let result = self.functions.current.map_or(TypeId::ERROR, |id| self.module[id].result);
        let value = match (value, result) {
            (_, TypeId::ERROR) | (None, TypeId::VOID) => None,
            (Some(value), _) if self.module[value].ty == TypeId::ERROR => None,
            (Some(value), _) if result != TypeId::VOID => {
                self.convert(value, result).or_else(|| self.wrong_return(Some(value), result, span))
            }
            _ => self.wrong_return(value, result, span),
        };
        self.statement(StmtKind::Return(value), span)
    }

    #[cold]
    fn wrong_return(
        &mut self,
        value: Option<ExprId>,
        result: TypeId,
        span: Span,
    ) -> Option<ExprId> {
        let wanted = self.describe(result);
        let mut error = match value {
            None => Diagnostic::error(
                Code::InvalidReturn,
                span,
                format!("`return` needs a value of type `{wanted}`"),
            ),
            Some(_) if result == TypeId::VOID => Diagnostic::error(
                Code::InvalidReturn,
                span,
                "a `void` function cannot return a value",
            ),
            Some(value) => {
                let message = format!(
                    "this function returns `{wanted}`, not `{}`",
                    self.describe(self.module[value].ty)
                );
                let error = Diagnostic::error(Code::TypeMismatch, self.span_of(value), message);
                self.with_conversion_help(error, value, result)
            }
        };
        let function = self.functions.current.map(|id| self.module[id].span);
        error.labels.extend(function.map(|span| (span, format!("declared to return `{wanted}`"))));
        self.report(error);
        None
    }
}
