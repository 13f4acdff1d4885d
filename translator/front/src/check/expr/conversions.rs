//! Implicit conversions, which only `GL_EXT_shader_implicit_conversions` and `--lenient` allow.

use bevel_ast::{Diagnostic, ExprId, ExprKind, TypeId};
use bevel_builtins::{Extension, Scalar, Version, built};

use super::Builder;

/// Whether the extension turns `from` into `to`, a different type.
pub(super) fn widens(from: TypeId, to: TypeId) -> bool {
    let (Some(given), Some(wanted)) = (from.scalar(), to.scalar()) else { return false };
    wider(given, wanted) == Some(wanted) && given != wanted && from.with_scalar(wanted) == to
}

/// The component type in which two different ones meet.
fn wider(a: Scalar, b: Scalar) -> Option<Scalar> {
    match (a, b) {
        (Scalar::Bool, _) | (_, Scalar::Bool) => None,
        (Scalar::Float, _) | (_, Scalar::Float) => Some(Scalar::Float),
        _ => Some(Scalar::Uint),
    }
}

impl Builder<'_> {
    /// Whether conversions are valid, and not just forgiven.
    pub(crate) fn has_conversions(&self) -> bool {
        built::GLES && self.has(Extension::ExtShaderImplicitConversions)
    }

    fn converts_implicitly(&self) -> bool {
        self.has_conversions() || self.is_lenient()
    }

    /// Reads `expr` as a value of type `ty`, if it is one or converts to one.
    #[inline(always)]
    pub(crate) fn convert(&mut self, expr: ExprId, ty: TypeId) -> Option<ExprId> {
        let given = self.module[expr].ty;
        if given == ty || given == TypeId::ERROR || ty == TypeId::ERROR {
            self.read(expr);
            return Some(expr);
        }
        self.convert_implicitly(expr, ty)
    }

    #[cold]
    fn convert_implicitly(&mut self, expr: ExprId, ty: TypeId) -> Option<ExprId> {
        let given = self.module[expr].ty;
        (self.converts_implicitly() && widens(given, ty)).then(|| self.widen(expr, ty))
    }

    /// Gives two operands the same component type, where they can have one.
    #[cold]
    pub(super) fn balance(&mut self, operands: [ExprId; 2]) -> [ExprId; 2] {
        let common = match operands.map(|operand| self.module[operand].ty.scalar()) {
            [Some(a), Some(b)] if a != b && self.converts_implicitly() => wider(a, b),
            _ => None,
        };
        let Some(common) = common else { return operands };
        operands.map(|operand| match self.module[operand].ty {
            ty if ty.scalar() == Some(common) => operand,
            ty => self.widen(operand, ty.with_scalar(common)),
        })
    }

    /// Says how to make `expr` a value of type `wanted`, if there is a likely way.
    #[cold]
    pub(crate) fn with_conversion_help(
        &self,
        diagnostic: Diagnostic,
        expr: ExprId,
        wanted: TypeId,
    ) -> Diagnostic {
        let given = self.module[expr].ty;
        let (Some(from), Some(to)) = (given.numeric(), wanted.numeric()) else {
            let (one, other) = (self.describe(given), self.describe(wanted));
            return match one == other {
                true => diagnostic.with_help(format!("these are two declarations of `{one}`")),
                false => diagnostic,
            };
        };
        let name = self.describe(wanted);
        let help = if let Some(literal) = self.respell_literal(expr, wanted) {
            format!("GLSL ES does not convert integers implicitly: write `{literal}`")
        } else if from.is_vector() && !to.is_matrix() && from.rows > to.rows {
            let selection = &"xyzw"[..to.rows.into()];
            format!("select components with `.{selection}`, or convert with `{name}(...)`")
        } else if from.is_vector() && to.is_vector() && from.rows < to.rows {
            format!("supply the missing components, as in `{name}(..., 1.0)`")
        } else if from.is_scalar() || from.is_matrix() == to.is_matrix() {
            format!("convert it with `{name}(...)`")
        } else {
            return diagnostic;
        };
        let mut diagnostic = diagnostic.with_help(help);
        if widens(given, wanted) && !self.converts_implicitly() {
            if self.version >= Version::Es310 {
                diagnostic = diagnostic
                    .with_help("or add `#extension GL_EXT_shader_implicit_conversions : enable`");
            }
            self.leniency.offer(&mut diagnostic);
        }
        diagnostic
    }

    /// How an `int` literal would be written as a `float` or `uint`.
    fn respell_literal(&self, expr: ExprId, wanted: TypeId) -> Option<String> {
        let node = &self.module[expr];
        let ExprKind::Constant(id) = node.kind else { return None };
        let value = *self.module.constant(id, node.ty).first()? as i32;
        match (node.ty, wanted) {
            (TypeId::INT, TypeId::FLOAT) => Some(format!("{value}.0")),
            (TypeId::INT, TypeId::UINT) if value >= 0 => Some(format!("{value}u")),
            _ => None,
        }
    }
}
