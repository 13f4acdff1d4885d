//! Recording diagnostics.

use bevel_ast::{Code, Diagnostic, ExprId, Span};

use super::Builder;

impl Builder<'_> {
    #[cold]
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    #[cold]
    pub(super) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    /// Reports an error, and stands for the expression that drew it.
    #[cold]
    pub(super) fn reject(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.invalid(span)
    }
}
