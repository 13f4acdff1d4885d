//! `for`, `while` and `do`.

use bevel_ast::{ExprId, ExprKind, Span, StmtId, StmtKind, TypeId, VariableId};

use super::{Builder, Declarator, DeclaredType, Identifier};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    Value(ExprId),
    /// The declaration of a variable, or nothing after an error.
    Declaration(Option<StmtId>),
}

/// A loop whose body is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Loop {
    is_while: bool,
    pub init: Option<StmtId>,
    pub condition: Option<Condition>,
    pub step: Option<ExprId>,
    /// The loop index, where WebGL restricts loops.
    pub index: Option<VariableId>,
}

impl Builder<'_> {
    /// Opens the one scope that the header and the body share.
    pub(crate) fn begin_loop(&mut self) {
        self.enter_scope();
        self.loops.push(Loop::default());
    }

    /// `bool name = value` as a condition.
    pub(crate) fn declared_condition(
        &mut self,
        declared: &DeclaredType,
        name: Identifier,
        value: ExprId,
    ) -> Condition {
        if declared.ty != TypeId::BOOL && declared.ty != TypeId::ERROR {
            self.not_boolean(declared.ty, declared.span, false);
        }
        Condition::Declaration(self.variable(
            declared,
            Declarator { name, sizes: &[] },
            Some(value),
        ))
    }

    pub(crate) fn while_header(&mut self, condition: Condition, span: Span) {
        self.refuse_open_ended_loop("while", span);
        self.set_header(Loop { is_while: true, condition: Some(condition), ..Loop::default() });
    }

    pub(crate) fn for_header(
        &mut self,
        init: StmtId,
        condition: Option<Condition>,
        step: Option<ExprId>,
        span: Span,
    ) {
        let init = (self.module[init].kind != StmtKind::EMPTY).then_some(init);
        if let Some(step) = step {
            self.check_discarded(step);
        }
        let mut header = Loop { init, condition, step, ..Loop::default() };
        header.index = self.loop_index(&header, span);
        self.set_header(header);
    }

    fn set_header(&mut self, header: Loop) {
        if let Some(Condition::Value(condition)) = header.condition {
            self.check_condition(condition);
        }
        self.loops.pop();
        self.loops.push(header);
    }

    pub(crate) fn end_loop(&mut self, body: StmtId, keyword: Span) -> StmtId {
        self.leave_scope();
        let span = keyword.to(self.module[body].span);
        let Loop { is_while, init, condition, step, .. } = self.loops.pop().unwrap_or_default();
        let kind = match condition {
            Some(Condition::Value(condition)) if is_while => {
                StmtKind::While { condition, body: self.substatement(body) }
            }
            Some(Condition::Value(condition)) => StmtKind::For {
                init,
                condition: Some(condition),
                step,
                body: self.substatement(body),
            },
            Some(Condition::Declaration(Some(declaration))) => {
                let (declaration, condition) = self.split_declaration(declaration);
                let kind =
                    StmtKind::For { init: None, condition, step, body: self.substatement(body) };
                let all = [init, Some(declaration), Some(self.module.add_stmt(kind, span))];
                return self.block(&all.into_iter().flatten().collect::<Vec<_>>(), span);
            }
            _ => StmtKind::For { init, condition: None, step, body: self.substatement(body) },
        };
        self.module.add_stmt(kind, span)
    }

    /// `bool name = value` as `bool name;` before the loop, where the step sees it too, and the
    /// condition `name = value`.
    fn split_declaration(&mut self, id: StmtId) -> (StmtId, Option<ExprId>) {
        let StmtKind::Declare(variable, Some(value)) = self.module[id].kind else {
            return (id, None);
        };
        let (ty, span) = (self.module[variable].ty, self.module[id].span);
        let name = self.use_variable(variable, span);
        if self.module[variable].storage.constant().is_some() {
            return (id, Some(name));
        }
        let condition =
            self.module.add_expr(ExprKind::Assign(None, name, value), ty, Default::default(), span);
        (self.module.add_stmt(StmtKind::Declare(variable, None), span), Some(condition))
    }

    /// Closes the scope of a `do` loop's body, which its condition does not see.
    pub(crate) fn end_do_body(&mut self, body: StmtId) -> StmtId {
        self.leave_scope();
        self.loops.pop();
        self.substatement(body)
    }

    pub(crate) fn end_do(&mut self, body: StmtId, condition: ExprId, span: Span) -> StmtId {
        self.refuse_open_ended_loop("do", span);
        self.check_condition(condition);
        self.module.add_stmt(StmtKind::DoWhile { body, condition }, span)
    }
}
