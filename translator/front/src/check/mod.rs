//! The semantic builder: it checks each construct and makes its typed node.
//!
//! It knows nothing of the parser. A construct that draws an error gets [`TypeId::ERROR`], which
//! every later check accepts in silence.

mod report;
mod scope;

use bevel_ast::{Diagnostic, ExprId, ExprKind, Interner, Module, Span, Symbol, TypeId};
use bevel_builtins::{ExtensionSet, Precision, Spec, Stage, Version};

pub(crate) use scope::Entity;
use scope::Scopes;

/// An identifier where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Identifier {
    pub symbol: Symbol,
    pub span: Span,
}

pub(crate) struct Builder<'a> {
    /// Its `names` stay empty until the end: use those of the builder.
    module: Module,
    names: &'a Interner,
    spec: Spec,
    stage: Stage,
    version: Version,
    /// The extensions that are enabled at this point of the source.
    extensions: ExtensionSet,
    scopes: Scopes,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Builder<'a> {
    /// The spelling of an identifier.
    fn text(&self, symbol: Symbol) -> &'a str {
        self.names.resolve(symbol).unwrap_or_default()
    }

    /// A type as GLSL spells it.
    fn describe(&self, ty: TypeId) -> String {
        self.module.types.describe(ty, self.names)
    }

    /// Stands for an expression that has drawn an error.
    #[cold]
    pub(crate) fn invalid(&mut self, span: Span) -> ExprId {
        let nothing = self.module.add_constant(&[]);
        self.module.add_expr(ExprKind::Constant(nothing), TypeId::ERROR, Precision::None, span)
    }
}
