//! Statements.

use ::glsl_lang::ast::{
    self, CaseLabelData, ConditionData, ForInitStatementData, IterationStatementData as Iteration,
    JumpStatementData as Jump, SelectionRestStatementData as Branches, StatementData,
};

use super::{Piece, Unfolder};
use crate::token::Token;

impl<'t> Unfolder<'t> {
    fn statement(&mut self, statement: &'t ast::Statement) {
        self.push(Piece::Statement(statement));
    }

    pub(super) fn braces(&mut self, statements: &'t [ast::Statement]) {
        self.between(Token::LeftBrace, Token::RightBrace, |this| {
            statements.iter().for_each(|statement| this.statement(statement));
        });
    }

    /// An optional expression, and the `;` after it.
    fn terminated(&mut self, expr: Option<&'t ast::Expr>) {
        if let Some(expr) = expr {
            self.expr(expr);
        }
        self.token(Token::Semicolon);
    }

    fn header(&mut self, keyword: &str, expr: &'t ast::Expr) {
        self.keyword(keyword);
        self.parenthesized(|this| this.expr(expr));
    }

    pub(super) fn unfold_statement(&mut self, statement: &'t ast::Statement) {
        match &**statement {
            StatementData::Declaration(declaration) => self.declaration(declaration),
            StatementData::Expression(statement) => self.terminated(statement.0.as_ref()),
            StatementData::Compound(block) => self.braces(&block.statement_list),
            StatementData::Selection(selection) => self.selection(selection),
            StatementData::Iteration(iteration) => self.iteration(iteration),
            StatementData::Switch(switch) => {
                self.header("switch", &switch.head);
                self.braces(&switch.body);
            }
            StatementData::CaseLabel(label) => match &**label {
                CaseLabelData::Case(value) => {
                    self.between(Token::Case, Token::Colon, |this| this.expr(value))
                }
                CaseLabelData::Def => self.between(Token::Default, Token::Colon, |_| {}),
            },
            StatementData::Jump(jump) => {
                let (keyword, value) = match &**jump {
                    Jump::Continue => (Token::Continue, None),
                    Jump::Break => (Token::Break, None),
                    Jump::Discard => (Token::Discard, None),
                    Jump::Return(value) => (Token::Return, value.as_deref()),
                };
                self.token(keyword);
                self.terminated(value);
            }
        }
    }

    fn selection(&mut self, selection: &'t ast::SelectionStatement) {
        self.header("if", &selection.cond);
        match &*selection.rest {
            Branches::Statement(then) => self.statement(then),
            Branches::Else(then, otherwise) => {
                if would_take_else(then) {
                    self.braces(std::slice::from_ref(then));
                } else {
                    self.statement(then);
                }
                self.token(Token::Else);
                self.statement(otherwise);
            }
        }
    }

    fn iteration(&mut self, iteration: &'t ast::IterationStatement) {
        match &**iteration {
            Iteration::While(condition, body) => {
                self.token(Token::While);
                self.parenthesized(|this| this.condition(condition));
                self.statement(body);
            }
            Iteration::DoWhile(body, condition) => {
                self.token(Token::Do);
                self.statement(body);
                self.header("while", condition);
                self.token(Token::Semicolon);
            }
            Iteration::For(init, rest, body) => {
                self.token(Token::For);
                self.parenthesized(|this| {
                    match &**init {
                        ForInitStatementData::Expression(expr) => this.terminated(expr.as_ref()),
                        ForInitStatementData::Declaration(declaration) => {
                            this.declaration(declaration)
                        }
                    }
                    rest.condition.iter().for_each(|condition| this.condition(condition));
                    this.token(Token::Semicolon);
                    rest.post_expr.iter().for_each(|step| this.expr(step));
                });
                self.statement(body);
            }
        }
    }

    fn condition(&mut self, condition: &'t ast::Condition) {
        match &**condition {
            ConditionData::Expr(expr) => self.expr(expr),
            ConditionData::Assignment(ty, name, initializer) => {
                self.qualified(ty.qualifier.as_ref(), &ty.ty);
                self.identifier(name);
                self.initializer(Some(initializer));
            }
        }
    }
}

/// Whether the statement ends in an `if` that has no `else`.
fn would_take_else(mut statement: &ast::Statement) -> bool {
    loop {
        statement = match &**statement {
            StatementData::Selection(selection) => match &*selection.rest {
                Branches::Statement(_) => return true,
                Branches::Else(_, last) => last,
            },
            StatementData::Iteration(iteration) => match &**iteration {
                Iteration::While(_, body) | Iteration::For(_, _, body) => body,
                Iteration::DoWhile(..) => return false,
            },
            _ => return false,
        };
    }
}
