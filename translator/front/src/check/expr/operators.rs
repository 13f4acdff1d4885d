//! The unary, binary and assignment operators.

use bevel_ast::{BinaryOp, Code, Diagnostic, ExprId, ExprKind, Span, StepOp, TypeId, UnaryOp};
use bevel_builtins::{Availability, Numeric, Scalar, Version};

use super::Builder;
use crate::fold;

/// The type of `left op right` for scalars, vectors and matrices, if there is such an operation.
#[inline(always)]
pub(super) fn result_shape(op: BinaryOp, left: Numeric, right: Numeric) -> Option<Numeric> {
    use BinaryOp as B;
    const BOOL: Numeric = Numeric::vector(Scalar::Bool, 1);
    if op.is_shift() {
        let fits = right.is_scalar() || right.rows == left.rows;
        return (left.scalar.is_integer() && right.scalar.is_integer() && fits).then_some(left);
    }
    if left.scalar != right.scalar {
        return None;
    }
    match op {
        B::Equal | B::NotEqual => (left == right).then_some(BOOL),
        B::And | B::Xor | B::Or => (left == BOOL && right == BOOL).then_some(BOOL),
        _ if left.scalar == Scalar::Bool => None,
        _ if op.is_comparison() => (left.is_scalar() && right.is_scalar()).then_some(BOOL),
        _ if is_for_integers(op) && !left.scalar.is_integer() => None,
        _ if right.is_scalar() => Some(left),
        _ if left.is_scalar() => Some(right),
        B::Multiply if left.is_matrix() => {
            (left.columns == right.rows).then_some(Numeric { columns: right.columns, ..left })
        }
        B::Multiply if right.is_matrix() => {
            (left.rows == right.rows).then_some(Numeric { rows: right.columns, ..left })
        }
        _ => (left == right).then_some(left),
    }
}

#[inline(always)]
fn result_type(op: BinaryOp, [left, right]: [TypeId; 2]) -> Option<TypeId> {
    result_shape(op, left.numeric()?, right.numeric()?).map(TypeId::of)
}

/// The type of `left op right`, if it is `+`, `-`, `*` or `/` on float scalars or vectors. Most
/// operators are, and they need no other check.
#[inline(always)]
fn plain_arithmetic(op: BinaryOp, left: TypeId, right: TypeId) -> Option<TypeId> {
    use BinaryOp as B;
    let (one, other) = if left == TypeId::FLOAT { (right, left) } else { (left, right) };
    let fits = one.floats().is_some() && (other == one || other == TypeId::FLOAT);
    (fits && matches!(op, B::Add | B::Subtract | B::Multiply | B::Divide)).then_some(one)
}

/// Whether the operator takes only integers. These are the ones that GLSL ES 1.00 lacks.
#[inline]
pub(super) fn is_for_integers(op: BinaryOp) -> bool {
    use BinaryOp as B;
    matches!(op, B::Remainder | B::ShiftLeft | B::ShiftRight | B::BitAnd | B::BitXor | B::BitOr)
}

impl Builder<'_> {
    pub(crate) fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        let (ty, precision) = (self.module[operand].ty, self.module[operand].precision);
        let applies = match op {
            UnaryOp::Plus | UnaryOp::Negate => is_arithmetic(ty),
            UnaryOp::Not => ty == TypeId::BOOL,
            UnaryOp::Complement => ty.is_integer(),
        };
        if op == UnaryOp::Complement && !self.has_integer_operator(op.symbol(), span) {
            return self.invalid(span);
        }
        if !applies {
            return self.reject_operand(op.symbol(), operand, span);
        }
        if let Some(value) = self.operand(operand).map(|operand| fold::unary(op, operand)) {
            return self.constant(value.bits(), ty, precision, span);
        }
        self.read(operand);
        self.node(ExprKind::Unary(op, operand), ty, precision, span)
    }

    pub(crate) fn step(&mut self, op: StepOp, target: ExprId, span: Span) -> ExprId {
        let (ty, precision) = (self.module[target].ty, self.module[target].precision);
        if !is_arithmetic(ty) {
            return self.reject_operand(op.symbol(), target, span);
        }
        if !self.write(target) {
            return self.invalid(span);
        }
        self.read(target);
        self.node(ExprKind::Step(op, target), ty, precision, span)
    }

    #[inline(always)]
    pub(crate) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, at: Span) -> ExprId {
        let (a, b) = (&self.module[left], &self.module[right]);
        match plain_arithmetic(op, a.ty, b.ty) {
            Some(ty)
                if !self.are_constant(&[left, right])
                    && !self.may_be_write_only(a.features | b.features) =>
            {
                let (precision, span) = (a.precision.max(b.precision), a.span.to(b.span));
                self.node(ExprKind::Binary(op, left, right), ty, precision, span)
            }
            _ => self.any_binary(op, left, right, at),
        }
    }

    #[inline(never)]
    fn any_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, at: Span) -> ExprId {
        let span = self.module[left].span.to(self.module[right].span);
        if is_for_integers(op) && !self.has_integer_operator(op.symbol(), at) {
            return self.invalid(span);
        }
        let Some((ty, [left, right])) = self.match_operands(op, [left, right]) else {
            if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
                return self.compare_whole(op, [left, right], at);
            }
            return self.reject_operands(op, [left, right], at);
        };
        let precision = self.highest_precision(&[left, if op.is_shift() { left } else { right }]);
        if ty.is_integer() {
            self.warn_of_undefined_value(op, right);
        }
        if self.are_constant(&[left, right])
            && let Some(a) = self.operand(left)
            && let Some(b) = self.operand(right)
            && let Some(shape) = ty.numeric()
        {
            if !a.shape.is_scalar() && op.is_comparison() {
                return self.compare_whole(op, [left, right], at);
            }
            let value = fold::binary(op, a, b, shape);
            return self.constant(value.bits(), ty, precision, span);
        }
        self.read(left);
        self.read(right);
        self.node(ExprKind::Binary(op, left, right), ty, precision, span)
    }

    /// `target = value`, or `target op= value`.
    #[inline(never)]
    pub(crate) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        at: Span,
    ) -> ExprId {
        let span = self.module[target].span.to(self.module[value].span);
        let (ty, precision) = (self.module[target].ty, self.module[target].precision);
        if ty == TypeId::ERROR || !self.write(target) || self.any_invalid(&[value]) {
            return self.invalid(span);
        }
        let value = match op {
            None => self.assigned_value(target, value, at),
            Some(op) => self.compound_operand(op, target, value, at),
        };
        match value {
            Some(value) => self.node(ExprKind::Assign(op, target, value), ty, precision, span),
            None => self.invalid(span),
        }
    }

    #[inline]
    fn assigned_value(&mut self, target: ExprId, value: ExprId, at: Span) -> Option<ExprId> {
        let ty = self.module[target].ty;
        if ty.numeric().is_none() && !self.allows_whole("=", ty, at) {
            return None;
        }
        let converted = self.convert(value, ty);
        if converted.is_none() {
            self.report_assignment_mismatch(target, value);
        }
        converted
    }

    fn compound_operand(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        at: Span,
    ) -> Option<ExprId> {
        if is_for_integers(op) && !self.has_integer_operator(op.symbol(), at) {
            return None;
        }
        let Some((ty, [left, right])) = self.match_operands(op, [target, value]) else {
            self.reject_operands(op, [target, value], at);
            return None;
        };
        if left != target || ty != self.module[target].ty {
            self.report_compound_mismatch(op, [target, value], ty, at);
            return None;
        }
        if ty.is_integer() {
            self.warn_of_undefined_value(op, right);
        }
        self.read(target);
        self.read(right);
        Some(right)
    }

    /// The type of the result, and the operands after any implicit conversion.
    #[inline(always)]
    fn match_operands(
        &mut self,
        op: BinaryOp,
        operands: [ExprId; 2],
    ) -> Option<(TypeId, [ExprId; 2])> {
        if let Some(ty) = result_type(op, operands.map(|id| self.module[id].ty)) {
            return Some((ty, operands));
        }
        self.match_converted(op, operands)
    }

    #[cold]
    fn match_converted(
        &mut self,
        op: BinaryOp,
        operands: [ExprId; 2],
    ) -> Option<(TypeId, [ExprId; 2])> {
        let balanced = self.balance(operands);
        Some((result_type(op, balanced.map(|id| self.module[id].ty))?, balanced))
    }

    #[inline]
    fn has_integer_operator(&mut self, symbol: &str, span: Span) -> bool {
        self.version > Version::Es100
            || self.is_available(
                &format!("the operator `{symbol}`"),
                span,
                Availability::since(Version::Es300),
            )
    }

    #[inline]
    fn warn_of_undefined_value(&mut self, op: BinaryOp, right: ExprId) {
        let can_be_undefined =
            matches!(op, BinaryOp::Divide | BinaryOp::Remainder) || op.is_shift();
        let Some(bits) = can_be_undefined.then(|| self.module.constant_value(right)).flatten()
        else {
            return;
        };
        let message = match op {
            BinaryOp::Divide | BinaryOp::Remainder if bits.contains(&0) => {
                "integer division by zero has no defined value"
            }
            _ if op.is_shift() && bits.iter().any(|&count| count > 31) => {
                "a shift by less than 0 or more than 31 bits has no defined value"
            }
            _ => return,
        };
        self.report(Diagnostic::warning(Code::UndefinedValue, self.module[right].span, message));
    }
}

fn is_arithmetic(ty: TypeId) -> bool {
    ty.scalar().is_some_and(|scalar| scalar != Scalar::Bool)
}

#[cfg(test)]
mod tests {
    use bevel_builtins::BasicType;

    use super::*;

    #[test]
    fn plain_arithmetic_agrees_with_the_general_rule() {
        use BinaryOp::*;
        let types = BasicType::KEYWORDS.iter().map(|&(_, ty)| TypeId::basic(ty));
        let mut plain = 0;
        for op in [Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, Less, Equal, BitOr, And] {
            for (a, b) in types.clone().flat_map(|a| types.clone().map(move |b| (a, b))) {
                let Some(ty) = plain_arithmetic(op, a, b) else { continue };
                let general = result_shape(op, a.numeric().unwrap(), b.numeric().unwrap());
                assert_eq!(ty.numeric(), general, "{a:?} {op:?} {b:?}");
                plain += 1;
            }
        }
        assert_eq!(plain, 4 * 10);
    }
}
