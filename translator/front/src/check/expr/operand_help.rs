//! Errors about the operands of operators, and advice on what was probably meant.

use bevel_ast::{BinaryOp, Code, Diagnostic, ExprId, Span, TypeId};
use bevel_builtins::{Numeric, Scalar};

use super::Builder;
use super::operators::{is_for_integers, result_shape};

impl Builder<'_> {
    #[cold]
    pub(super) fn reject_operand(&mut self, symbol: &str, operand: ExprId, span: Span) -> ExprId {
        let ty = self.module[operand].ty;
        if ty == TypeId::ERROR {
            return self.invalid(span);
        }
        let message = format!("cannot apply `{symbol}` to `{}`", self.describe(ty));
        let mut error = Diagnostic::error(Code::OperandTypes, span, message);
        if symbol == "!" && ty.scalar() == Some(Scalar::Bool) {
            error = error.with_help("negate each component with `not(...)`");
        } else if symbol == "!" && ty.is_scalar() {
            error = error.with_help("numbers are not conditions: compare it with zero");
        }
        self.reject(error)
    }

    #[cold]
    pub(super) fn reject_operands(
        &mut self,
        op: BinaryOp,
        [left, right]: [ExprId; 2],
        at: Span,
    ) -> ExprId {
        let span = self.module[left].span.to(self.module[right].span);
        if self.any_invalid(&[left, right]) {
            return self.invalid(span);
        }
        let (a, b) = (self.module[left].ty, self.module[right].ty);
        let (symbol, first, second) = (op.symbol(), self.describe(a), self.describe(b));
        let message = format!("cannot apply `{symbol}` to `{first}` and `{second}`");
        let mut error = Diagnostic::error(Code::OperandTypes, at, message);
        error = self.with_type_label(self.with_type_label(error, left), right);
        if let (Some(x), Some(y)) = (a.numeric(), b.numeric()) {
            let fits_as = |scalar| result_shape(op, x.with_scalar(scalar), y.with_scalar(scalar));
            let (odd, scalar) = match x.scalar == Scalar::Int || y.scalar == Scalar::Float {
                true => (left, y.scalar),
                false => (right, x.scalar),
            };
            if let Some(help) = advice(op, x, y) {
                error = error.with_help(help);
            } else if x.scalar != y.scalar && fits_as(scalar).is_some() {
                error =
                    self.with_conversion_help(error, odd, self.module[odd].ty.with_scalar(scalar));
            }
        }
        self.report(error);
        self.invalid(span)
    }

    #[cold]
    pub(super) fn report_assignment_mismatch(&mut self, target: ExprId, value: ExprId) {
        let (wanted, given) = (self.module[target].ty, self.module[value]);
        let message =
            format!("cannot assign `{}` to `{}`", self.describe(given.ty), self.describe(wanted));
        let error = Diagnostic::error(Code::TypeMismatch, given.span, message);
        self.report(self.with_conversion_help(self.with_type_label(error, target), value, wanted));
    }

    #[cold]
    pub(super) fn report_compound_mismatch(
        &mut self,
        op: BinaryOp,
        [target, value]: [ExprId; 2],
        result: TypeId,
        at: Span,
    ) {
        let (result, wanted) = (self.describe(result), self.describe(self.module[target].ty));
        let message =
            format!("`{}=` gives `{result}`, which cannot be stored in `{wanted}`", op.symbol());
        let error = Diagnostic::error(Code::TypeMismatch, at, message);
        self.report(self.with_type_label(self.with_type_label(error, target), value));
    }
}

fn advice(op: BinaryOp, left: Numeric, right: Numeric) -> Option<String> {
    use BinaryOp as B;
    let has_vector = left.is_vector() || right.is_vector();
    let has_float = left.scalar.is_float() || right.scalar.is_float();
    let by_component = |function| format!("compare vectors with `{function}(a, b)`");
    Some(match op {
        B::Less if has_vector => by_component("lessThan"),
        B::LessEqual if has_vector => by_component("lessThanEqual"),
        B::Greater if has_vector => by_component("greaterThan"),
        B::GreaterEqual if has_vector => by_component("greaterThanEqual"),
        B::And | B::Xor | B::Or if has_vector => {
            "reduce a vector of booleans with `any(...)` or `all(...)`".into()
        }
        B::And | B::Xor | B::Or => "numbers are not conditions: compare them with zero".into(),
        B::Remainder if has_float => "the remainder of floats is `mod(x, y)`".into(),
        B::BitXor if has_float => "`^` is exclusive or; a power is `pow(x, y)`".into(),
        B::BitAnd | B::BitXor | B::BitOr if left.scalar == Scalar::Bool => {
            format!("the operator for booleans is `{0}{0}`", op.symbol())
        }
        _ if is_for_integers(op) && has_float => format!("`{}` takes integers", op.symbol()),
        B::Multiply if left.is_matrix() && !right.is_scalar() && left.columns != right.rows => {
            let unit = if right.is_matrix() { "rows" } else { "components" };
            format!("a matrix with {0} columns needs {0} {unit} on its right", left.columns)
        }
        _ => return None,
    })
}
