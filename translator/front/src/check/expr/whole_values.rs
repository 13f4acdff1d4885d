//! The operators that also take arrays and structs: `==`, `!=`, `=`, `?:` and the comma.

use bevel_ast::{BinaryOp, Code, Contents, Diagnostic, ExprId, ExprKind, Span, StructKind, TypeId};
use bevel_builtins::{Availability, Precision, Spec, Version};

use super::Builder;
use crate::fold;

impl Builder<'_> {
    /// `==` or `!=` on constant vectors and matrices, or on anything that is not numeric.
    pub(super) fn compare_whole(
        &mut self,
        op: BinaryOp,
        [left, right]: [ExprId; 2],
        at: Span,
    ) -> ExprId {
        let (ty, span) = (self.module[left].ty, self.module[left].span.to(self.module[right].span));
        if ty != self.module[right].ty || ty == TypeId::VOID || ty == TypeId::ERROR {
            return self.reject_operands(op, [left, right], at);
        }
        let is_constant = self.are_constant(&[left, right]);
        if !self.allows_whole(op.symbol(), ty, at)
            || is_constant && !self.can_afford_folding(ty, at)
        {
            return self.invalid(span);
        }
        if let Some(a) = self.module.constant_value(left)
            && let Some(b) = self.module.constant_value(right)
        {
            let holds = fold::equal(&self.module.types, ty, a, b) == (op == BinaryOp::Equal);
            return self.literal(TypeId::BOOL, holds.into(), span);
        }
        self.read(left);
        self.read(right);
        self.any_node(ExprKind::Binary(op, left, right), TypeId::BOOL, Precision::None, span)
    }

    #[inline(never)]
    pub(crate) fn conditional(&mut self, test: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let span = self.module[test].span.to(self.module[otherwise].span);
        if self.any_invalid(&[test, then, otherwise]) {
            return self.invalid(span);
        }
        if self.module[test].ty != TypeId::BOOL {
            return self.reject_selector(test);
        }
        let mut arms = [then, otherwise];
        if self.module[then].ty != self.module[otherwise].ty {
            arms = self.balance(arms);
        }
        let (ty, precision) = (self.module[arms[0]].ty, self.highest_precision(&arms));
        if ty != self.module[arms[1]].ty {
            return self.reject_arms(then, otherwise);
        }
        if ty.numeric().is_none() && !self.allows_selecting(ty, span) {
            return self.invalid(span);
        }
        if let Some(&[truth]) = self.module.constant_value(test)
            && self.are_constant(&arms)
        {
            return self.stand_for(arms[usize::from(truth == 0)], precision, span);
        }
        for operand in [test, arms[0], arms[1]] {
            self.read(operand);
        }
        self.any_node(ExprKind::Conditional(test, arms[0], arms[1]), ty, precision, span)
    }

    /// The comma operator.
    pub(crate) fn sequence(&mut self, operands: &[ExprId]) -> ExprId {
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        if first == last {
            return last;
        }
        let result = self.module[last];
        let span = self.module[first].span.to(result.span);
        if self.any_invalid(operands)
            || !operands.iter().all(|&id| self.allows_in_sequence(id, id != last))
        {
            return self.invalid(span);
        }
        if self.version == Version::Es100 && self.are_constant(operands) {
            return self.stand_for(last, result.precision, span);
        }
        self.read(last);
        let mut kept = Vec::with_capacity(operands.len());
        operands.iter().for_each(|&operand| self.keep_in_sequence(operand, &mut kept));
        let operands = self.module.expr_lists.add_list(&kept);
        self.any_node(ExprKind::Sequence(operands), result.ty, result.precision, span)
    }

    /// A handle is no value, so only the indices that select it are left to evaluate.
    fn keep_in_sequence(&mut self, mut operand: ExprId, kept: &mut Vec<ExprId>) {
        if !self.holds(self.module[operand].ty, Contents::OPAQUE) {
            return kept.push(operand);
        }
        let start = kept.len();
        loop {
            operand = match self.module[operand].kind {
                ExprKind::Index(base, index) => {
                    kept.push(index);
                    base
                }
                ExprKind::Field(base, _) => base,
                _ => break,
            };
        }
        kept[start..].reverse();
        if kept.len() == start {
            kept.push(self.literal(TypeId::INT, 0, self.span_of(operand)));
        }
    }

    /// Whether values of type `ty` can be copied or compared. If not, it reports why.
    pub(super) fn allows_whole(&mut self, symbol: &str, ty: TypeId, at: Span) -> bool {
        if !self.is_value(symbol, ty, at) {
            return false;
        }
        self.version > Version::Es100
            || !self.module.types.contents(ty).contains(Contents::ARRAY)
            || self.is_available(
                &format!("`{symbol}` on {}", self.array_kind(ty)),
                at,
                Availability::since(Version::Es300),
            )
    }

    fn array_kind(&self, ty: TypeId) -> &'static str {
        match self.module.types.as_array(ty) {
            Some(_) => "an array",
            None => "a struct that holds an array",
        }
    }

    /// Rules out what only names storage: opaque types, blocks and arrays of unknown size.
    fn is_value(&mut self, symbol: &str, ty: TypeId, at: Span) -> bool {
        let types = &self.module.types;
        let (contents, inner) = (types.contents(ty), types.as_struct(types.innermost(ty)));
        let reason = if inner.is_some_and(|inner| inner.kind != StructKind::Plain) {
            "a block can only be used through its members"
        } else if contents.intersects(Contents::OPAQUE) {
            "samplers, images and atomic counters can only be passed to functions"
        } else if contents.contains(Contents::UNSIZED_ARRAY) {
            "an array without a size can only be indexed, or asked for its `.length()`"
        } else {
            return true;
        };
        let message = format!("cannot apply `{symbol}` to `{}`", self.describe(ty));
        self.report(Diagnostic::error(Code::OperandTypes, at, message).with_help(reason));
        false
    }

    fn allows_selecting(&mut self, ty: TypeId, span: Span) -> bool {
        if !self.is_value("?:", ty, span) {
            return false;
        }
        // Browsers refuse every struct, not only those that hold arrays.
        if self.spec == Spec::WebGl2 || self.spec == Spec::WebGl1 && ty != TypeId::VOID {
            self.report_webgl_operand("?:", ty, span, "use `if` and `else`");
            return false;
        }
        self.module.types.as_array(ty).is_none() || self.allows_whole("?:", ty, span)
    }

    fn allows_in_sequence(&mut self, operand: ExprId, is_discarded: bool) -> bool {
        let (ty, span) = (self.module[operand].ty, self.module[operand].span);
        if ty.numeric().is_some() {
            return true;
        }
        let is_discarded_handle =
            is_discarded && !self.spec.is_vulkan() && self.holds(ty, Contents::OPAQUE);
        if !is_discarded_handle && !self.is_value(",", ty, span) {
            return false;
        }
        let has_array = self.module.types.contents(ty).contains(Contents::ARRAY);
        if self.spec == Spec::WebGl2 && (has_array || ty == TypeId::VOID) {
            self.report_webgl_operand(",", ty, span, "use separate statements");
            return false;
        }
        self.spec.is_webgl()
            || is_discarded_handle && self.version > Version::Es100
            || self.module.types.as_array(ty).is_none()
            || self.allows_whole(",", ty, span)
    }

    #[cold]
    fn report_webgl_operand(&mut self, symbol: &str, ty: TypeId, span: Span, instead: &str) {
        let message = format!("WebGL does not allow `{symbol}` on `{}`", self.describe(ty));
        let error =
            Diagnostic::error(Code::OperandRefusedByWebGl, span, message).with_help(instead);
        if self.version == Version::Es100 && self.module.types.as_array(ty).is_some() {
            self.report(error);
        } else {
            self.webgl_error(error);
        }
    }

    #[cold]
    fn reject_selector(&mut self, test: ExprId) -> ExprId {
        let (ty, span) = (self.module[test].ty, self.module[test].span);
        let message = format!("the condition of `?:` must be `bool`, not `{}`", self.describe(ty));
        let mut error = Diagnostic::error(Code::TypeMismatch, span, message);
        if ty.is_scalar() {
            error = error.with_help("numbers are not conditions: compare it with zero");
        } else if ty.is_vector() {
            error = error.with_help("to choose for each component, use `mix`");
        }
        self.reject(error)
    }

    #[cold]
    fn reject_arms(&mut self, then: ExprId, otherwise: ExprId) -> ExprId {
        let (a, b) = (self.module[then], self.module[otherwise]);
        let (first, second) = (self.describe(a.ty), self.describe(b.ty));
        let message = format!("the results of `?:` have different types, `{first}` and `{second}`");
        let (odd, other) = if a.ty.is_integer() { (then, otherwise) } else { (otherwise, then) };
        let error = Diagnostic::error(Code::TypeMismatch, self.module[odd].span, message);
        let error = self.with_type_label(error, other);
        self.reject(self.with_conversion_help(error, odd, self.module[other].ty))
    }
}
