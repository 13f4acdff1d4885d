//! Expressions. Operands get parentheses, which leave no trace in the checked tree.

use ::glsl_lang::ast::{
    self, AssignmentOpData as Assignment, BinaryOpData as Binary, ExprData, FunIdentifierData,
    UnaryOpData as Unary,
};
use bevel_ast::BinaryOp;

use super::{Piece, Unfolder};
use crate::token::Token;

impl<'t> Unfolder<'t> {
    /// An expression where a comma may stand.
    pub(super) fn expr(&mut self, expr: &'t ast::Expr) {
        self.push(Piece::Expr(expr));
    }

    /// An expression that must stay in one piece.
    pub(super) fn operand(&mut self, expr: &'t ast::Expr) {
        use ExprData::{Assignment, Binary, Comma, Ternary, Unary};
        match **expr {
            Unary(..) | Binary(..) | Ternary(..) | Assignment(..) | Comma(..) => {
                self.parenthesized(|this| this.expr(expr))
            }
            _ => self.expr(expr),
        }
    }

    fn infix(&mut self, left: &'t ast::Expr, operator: Token, right: &'t ast::Expr) {
        self.operand(left);
        self.token(operator);
        self.operand(right);
    }

    fn postfix(&mut self, base: &'t ast::Expr, operator: Token) {
        self.operand(base);
        self.token(operator);
    }

    pub(super) fn unfold_expr(&mut self, expr: &'t ast::Expr) {
        match &**expr {
            ExprData::Variable(name) => self.identifier(name),
            ExprData::IntConst(value) => self.token(Token::Int(value.cast_unsigned())),
            ExprData::UIntConst(value) if self.output.version > bevel_builtins::Version::Es100 => {
                self.token(Token::Uint(*value));
            }
            ExprData::BoolConst(value) => self.token(Token::Bool(*value)),
            ExprData::FloatConst(value) => self.token(Token::Float(value.to_bits())),
            ExprData::UIntConst(_) | ExprData::DoubleConst(_) => {
                self.refuse("this shader's version has no literals of this type")
            }
            ExprData::Unary(operator, operand) => {
                self.token(unary(operator));
                self.operand(operand);
            }
            ExprData::Binary(operator, left, right) => self.infix(left, binary(operator), right),
            ExprData::Assignment(left, operator, right) => {
                self.infix(left, assignment(operator), right)
            }
            ExprData::Ternary(condition, then, otherwise) => {
                self.postfix(condition, Token::Question);
                self.infix(then, Token::Colon, otherwise);
            }
            ExprData::Bracket(base, index) => {
                self.operand(base);
                self.between(Token::LeftBracket, Token::RightBracket, |this| this.expr(index));
            }
            ExprData::FunCall(callee, arguments) => {
                match &**callee {
                    FunIdentifierData::TypeSpecifier(ty) => self.specifier(ty),
                    FunIdentifierData::Expr(function) => self.operand(function),
                }
                self.parenthesized(|this| this.comma_separated(arguments, Self::operand));
            }
            ExprData::Dot(base, field) => {
                self.postfix(base, Token::Dot);
                self.identifier(field);
            }
            ExprData::PostInc(base) => self.postfix(base, Token::Increment),
            ExprData::PostDec(base) => self.postfix(base, Token::Decrement),
            ExprData::Comma(first, last) => {
                self.expr(first);
                self.token(Token::Comma);
                self.expr(last);
            }
        }
    }
}

fn unary(operator: &Unary) -> Token {
    match operator {
        Unary::Inc => Token::Increment,
        Unary::Dec => Token::Decrement,
        Unary::Add => Token::Plus,
        Unary::Minus => Token::Minus,
        Unary::Not => Token::Bang,
        Unary::Complement => Token::Tilde,
    }
}

fn binary(operator: &Binary) -> Token {
    Token::Operator(match operator {
        Binary::Add => return Token::Plus,
        Binary::Sub => return Token::Minus,
        Binary::Or => BinaryOp::Or,
        Binary::Xor => BinaryOp::Xor,
        Binary::And => BinaryOp::And,
        Binary::BitOr => BinaryOp::BitOr,
        Binary::BitXor => BinaryOp::BitXor,
        Binary::BitAnd => BinaryOp::BitAnd,
        Binary::Equal => BinaryOp::Equal,
        Binary::NonEqual => BinaryOp::NotEqual,
        Binary::Lt => BinaryOp::Less,
        Binary::Gt => BinaryOp::Greater,
        Binary::Lte => BinaryOp::LessEqual,
        Binary::Gte => BinaryOp::GreaterEqual,
        Binary::LShift => BinaryOp::ShiftLeft,
        Binary::RShift => BinaryOp::ShiftRight,
        Binary::Mult => BinaryOp::Multiply,
        Binary::Div => BinaryOp::Divide,
        Binary::Mod => BinaryOp::Remainder,
    })
}

fn assignment(operator: &Assignment) -> Token {
    Token::CompoundAssign(match operator {
        Assignment::Equal => return Token::Assign,
        Assignment::Mult => BinaryOp::Multiply,
        Assignment::Div => BinaryOp::Divide,
        Assignment::Mod => BinaryOp::Remainder,
        Assignment::Add => BinaryOp::Add,
        Assignment::Sub => BinaryOp::Subtract,
        Assignment::LShift => BinaryOp::ShiftLeft,
        Assignment::RShift => BinaryOp::ShiftRight,
        Assignment::And => BinaryOp::BitAnd,
        Assignment::Xor => BinaryOp::BitXor,
        Assignment::Or => BinaryOp::BitOr,
    })
}
