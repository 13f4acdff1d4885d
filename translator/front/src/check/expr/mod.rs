//! Expressions: their types, their precision, and their values where they are constant.
//!
//! Exactly the specification's constant expressions are folded, so an expression is one if and
//! only if [`Module::constant_id`](bevel_ast::Module::constant_id) has a value for it.

mod access;
mod builtin_calls;
mod calls;
mod constructors;
mod conversions;
mod operand_help;
mod operators;
mod overloads;
mod selection;
mod separate;
mod whole_values;

use bevel_ast::{Diagnostic, ExprId, ExprKind, Span, TypeId};
use bevel_builtins::{Precision, Scalar};

use super::Builder;
use crate::fold::Operand;
use crate::limits::MAX_FOLDING_WORK;

#[derive(Default)]
pub(super) struct State {
    folding_work: u64,
}

impl Builder<'_> {
    #[inline]
    pub(crate) fn literal(&mut self, ty: TypeId, bits: u32, span: Span) -> ExprId {
        let value = ExprKind::Constant(self.module.add_constant(&[bits]));
        let expr = self.module.make_expr(value, ty, Precision::None, span);
        self.module.exprs.add(expr)
    }

    fn constant(&mut self, bits: &[u32], ty: TypeId, precision: Precision, span: Span) -> ExprId {
        let value = self.module.add_constant(bits);
        self.node(ExprKind::Constant(value), ty, precision, span)
    }

    /// Adds a node.
    #[inline(always)]
    fn node(&mut self, kind: ExprKind, ty: TypeId, precision: Precision, span: Span) -> ExprId {
        // Each caller knows the kind, which leaves little of this.
        let expr = self.module.make_expr(kind, ty, kept_precision(ty, precision), span);
        self.module.exprs.add(expr)
    }

    /// As [`Self::node`], for rare callers and those that do not know the kind.
    fn any_node(&mut self, kind: ExprKind, ty: TypeId, precision: Precision, span: Span) -> ExprId {
        self.module.add_expr(kind, ty, kept_precision(ty, precision), span)
    }

    /// The value of a constant scalar, vector or matrix.
    #[inline]
    fn operand(&self, expr: ExprId) -> Option<Operand<'_>> {
        let bits = self.module.constant_value(expr)?;
        Some(Operand { shape: self.module[expr].ty.numeric()?, bits })
    }

    #[inline(always)]
    fn are_constant(&self, exprs: &[ExprId]) -> bool {
        exprs.iter().all(|&expr| self.module.constant_id(expr).is_some())
    }

    #[inline(always)]
    fn any_invalid(&self, exprs: &[ExprId]) -> bool {
        exprs.iter().any(|&expr| self.module[expr].ty == TypeId::ERROR)
    }

    #[inline(always)]
    fn highest_precision(&self, exprs: &[ExprId]) -> Precision {
        exprs.iter().fold(Precision::None, |highest, &id| highest.max(self.module[id].precision))
    }

    /// A constant operand as the value of the larger expression at `span`.
    fn stand_for(&mut self, constant: ExprId, precision: Precision, span: Span) -> ExprId {
        let expr = self.module[constant];
        self.any_node(expr.kind, expr.ty, precision, span)
    }

    /// Accounts for walking a constant of type `ty`. Past the limit it reports that, once.
    fn can_afford_folding(&mut self, ty: TypeId, span: Span) -> bool {
        if self.expr.folding_work > MAX_FOLDING_WORK {
            return false;
        }
        let types = &self.module.types;
        let levels = u64::from(types.struct_depth(ty).max(1));
        self.expr.folding_work += u64::from(types.components(ty)) * levels;
        if self.expr.folding_work > MAX_FOLDING_WORK {
            let what = "constant expressions copy or compare too many components";
            self.past_limit(span, what, MAX_FOLDING_WORK);
        }
        self.expr.folding_work <= MAX_FOLDING_WORK
    }

    /// Points at an operand and names its type.
    #[cold]
    fn with_type_label(&self, diagnostic: Diagnostic, expr: ExprId) -> Diagnostic {
        let expr = &self.module[expr];
        diagnostic.with_label(expr.span, format!("this is `{}`", self.describe(expr.ty)))
    }
}

/// Booleans have no precision, whatever their operands have.
#[inline(always)]
fn kept_precision(ty: TypeId, precision: Precision) -> Precision {
    if ty.is_made_of(Scalar::Bool) { Precision::None } else { precision }
}
