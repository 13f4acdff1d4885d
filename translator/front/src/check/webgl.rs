//! WebGL's restrictions: those of ES 1.00's Appendix A on loops and indices, and those on sizes.

use bevel_ast::{
    BinaryOp, Code, Contents, Diagnostic, ExprId, ExprKind, Span, StmtKind, Storage, TypeId, Usage,
    VariableId,
};
use bevel_builtins::{Stage, Version};

use super::loops::Loop;
use super::{Builder, Condition};
use crate::limits;

const LOOP_FORM: &str =
    "a loop must have the form `for (int i = 0; i < 8; i++)`, with constants for the numbers";

impl Builder<'_> {
    pub(super) fn has_appendix_a(&self) -> bool {
        self.version == Version::Es100 && self.spec.is_webgl()
    }

    /// Whether one thread may hold a value of this type.
    pub(super) fn fits_a_thread(&mut self, ty: TypeId, span: Span) -> bool {
        let fits = !self.spec.is_webgl() || self.byte_size(ty) <= limits::MAX_WEBGL_VALUE_BYTES;
        if !fits {
            let (name, bytes) = (self.describe(ty), self.byte_size(ty));
            let most = limits::MAX_WEBGL_VALUE_BYTES;
            let message = format!("`{name}` takes {bytes} bytes, and browsers allow {most}");
            self.webgl_error(Diagnostic::error(Code::WebGlSize, span, message));
        }
        fits
    }

    /// Counts a variable or parameter that each thread has its own copy of.
    #[inline]
    pub(super) fn note_private(&mut self, ty: TypeId, span: Span) {
        if self.spec.is_webgl() {
            let bytes = self.byte_size(ty);
            if bytes > limits::MAX_WEBGL_VALUE_BYTES
                || self.private_bytes + bytes > limits::MAX_WEBGL_PRIVATE_BYTES
            {
                return self.note_large_private(ty, span);
            }
            self.private_bytes += bytes;
        }
    }

    #[cold]
    fn note_large_private(&mut self, ty: TypeId, span: Span) {
        const MOST: u64 = limits::MAX_WEBGL_PRIVATE_BYTES;
        if self.fits_a_thread(ty, span) && self.private_bytes <= MOST {
            self.private_bytes += self.byte_size(ty);
            let message = format!("with this, the variables take more than {} MiB", MOST >> 20);
            self.webgl_error(Diagnostic::error(Code::WebGlSize, span, message));
        }
    }

    #[inline]
    fn byte_size(&self, ty: TypeId) -> u64 {
        4 * u64::from(self.module.types.components(ty))
    }

    fn appendix_error(&mut self, code: Code, span: Span, message: impl Into<String>, help: &str) {
        let error = Diagnostic::error(code, span, message).with_help(help);
        self.report(
            error.with_help(
                "this rule is WebGL's: `#version 300 es` and `--spec gles` do not have it",
            ),
        );
    }

    pub(super) fn refuse_open_ended_loop(&mut self, keyword: &str, span: Span) {
        if self.has_appendix_a() {
            let message = format!("WebGL has no `{keyword}` loops in ES 1.00");
            self.appendix_error(
                Code::WebGlLoop,
                span,
                message,
                "use `for` with a constant bound, and `break`",
            );
        }
    }

    /// Checks the header of a `for` loop, and gives its index.
    pub(super) fn loop_index(&mut self, header: &Loop, span: Span) -> Option<VariableId> {
        if !self.has_appendix_a() {
            return None;
        }
        let Some(StmtKind::Declare(index, start)) = header.init.map(|init| self.module[init].kind)
        else {
            self.appendix_error(
                Code::WebGlLoop,
                span,
                "this loop must declare one index",
                LOOP_FORM,
            );
            return None;
        };
        let condition = match header.condition {
            Some(Condition::Value(condition)) => Some(condition),
            _ => None,
        };
        let ty = self.module[index].ty;
        let failed = |part: Option<ExprId>, is_valid: &dyn Fn(ExprId) -> bool| match part {
            Some(part) if self.module[part].ty == TypeId::ERROR || is_valid(part) => None,
            _ => Some(part.map_or(span, |part| self.span_of(part))),
        };
        let is_constant = |value| self.module.constant_id(value).is_some();
        let is_index = |value: ExprId| self.module[value].kind == ExprKind::Variable(index);
        let compares = |value: ExprId| {
            matches!(self.module[value].kind, ExprKind::Binary(operator, left, right)
                if operator.is_comparison() && is_index(left) && is_constant(right))
        };
        let steps = |value: ExprId| match self.module[value].kind {
            ExprKind::Step(_, target) => is_index(target),
            ExprKind::Assign(Some(BinaryOp::Add | BinaryOp::Subtract), target, by) => {
                is_index(target) && is_constant(by)
            }
            _ => false,
        };
        let is_number = matches!(ty, TypeId::INT | TypeId::FLOAT);
        let problems = [
            (
                (!is_number).then_some(self.module[index].span),
                "a loop's index must be an `int` or a `float`",
            ),
            (failed(start, &is_constant), "a loop's index must start at a constant"),
            (
                failed(condition, &compares),
                "a loop's condition must compare its index with a constant",
            ),
            (failed(header.step, &steps), "a loop must step its index by a constant"),
        ];
        if ty != TypeId::ERROR
            && let Some((Some(span), message)) =
                problems.into_iter().find(|(span, _)| span.is_some())
        {
            self.appendix_error(Code::WebGlLoop, span, message, LOOP_FORM);
        }
        Some(index)
    }

    /// Loops that nest deeper than the limit are refused anyway, so the search can stop there.
    fn is_loop_index(&self, variable: VariableId) -> bool {
        self.loops.iter().rev().take(limits::MAX_NESTING).any(|each| each.index == Some(variable))
    }

    /// Records that an expression changes the variable.
    #[inline]
    pub(super) fn note_write(&mut self, variable: VariableId, span: Span) {
        self.module[variable].usage |= Usage::WRITTEN;
        if self.has_appendix_a() && self.is_loop_index(variable) {
            let help = "copy it to another variable, and change that";
            self.appendix_error(
                Code::WebGlLoop,
                span,
                "a loop's body cannot change its index",
                help,
            );
        }
    }

    /// Checks an index that is not a constant expression.
    pub(super) fn check_appendix_index(&mut self, base: ExprId, index: ExprId) {
        let is_uniform = self
            .module
            .root_variable(base)
            .is_some_and(|id| self.module[id].storage == Storage::Uniform);
        let is_free = self.stage == Stage::Vertex
            && is_uniform
            && !self.holds(self.module[base].ty, Contents::SAMPLER);
        if is_free || usize::from(self.module[index].depth) > limits::MAX_WEBGL_EXPRESSION_DEPTH {
            return;
        }
        if !self.is_bounded(index) {
            let message = "this index can use only constants and the indices of `for` loops";
            let help = "only a vertex shader's uniforms, other than samplers, take any index";
            self.appendix_error(Code::WebGlIndex, self.span_of(index), message, help);
        }
    }

    fn is_bounded(&self, value: ExprId) -> bool {
        self.all_nodes(value, |kind| match kind {
            ExprKind::Variable(id) => {
                Some(self.module[id].storage.constant().is_some() || self.is_loop_index(id))
            }
            ExprKind::Call(..) => Some(false),
            // An index into anything bounded has been checked already.
            ExprKind::Index(base, _) => Some(self.is_bounded(base)),
            _ => None,
        })
    }
}
