//! Declarations of variables and constants.

use bevel_ast::{
    Code, Contents, Diagnostic, ExprId, Name, Span, StmtId, StmtKind, Storage, TypeId, Variable,
};

use super::qualifiers::Parts;
use super::{Builder, Declarator, DeclaredType, Identifier};

impl Builder<'_> {
    /// One declarator. Inside a function it makes a statement.
    #[inline(always)]
    pub(crate) fn variable(
        &mut self,
        declared: &DeclaredType,
        declarator: Declarator<'_>,
        initializer: Option<ExprId>,
    ) -> Option<StmtId> {
        let Declarator { name, sizes } = declarator;
        let ty = declared.ty;
        // Most are numeric locals with a value of their type, which can break few rules.
        if let Some(value) = initializer
            && self.module[value].ty == ty
            && ty.numeric().is_some()
            && sizes.is_empty()
            && Parts::PRECISION.contains(declared.qualifiers.parts)
            && self.scopes.depth() > 0
            && !self.spec.is_vulkan()
            && !self.text(name.symbol).starts_with("gl_")
        {
            let precision = self.precision_of(declared);
            self.read(value);
            self.note_private(ty, name.span);
            let local = Variable::new(Name::user(name.symbol), ty, Storage::Local);
            let id = self.add_variable(Variable { precision, span: name.span, ..local }, name);
            let span = name.span.to(self.span_of(value));
            return Some(self.statement(StmtKind::Declare(id, initializer), span));
        }
        self.any_variable(declared, declarator, initializer)
    }

    #[inline(never)]
    pub(super) fn any_variable(
        &mut self,
        declared: &DeclaredType,
        Declarator { name, sizes }: Declarator<'_>,
        initializer: Option<ExprId>,
    ) -> Option<StmtId> {
        self.check_array_specifier(declared, false);
        let ty = self.with_sizes(declared.ty, sizes);
        if self.text(name.symbol).starts_with("gl_")
            && self.redeclare_builtin(declared, name, ty, initializer)
        {
            return None;
        }
        let ty = initializer.map_or(ty, |value| self.sizes_from(ty, value, name.span));
        let (ty, vertices) = self.split_vertex_array(&declared.qualifiers, ty, name.span);
        let ty = self.value_type(ty, name.span);
        let mut variable =
            self.qualified_variable(declared, Name::user(name.symbol), ty, name.span);
        let is_plain = matches!(variable.storage, Storage::Local | Storage::Global);
        let initializer = if is_plain {
            self.initialize(&mut variable, declared, name, initializer)
        } else {
            self.place_in_interface(&mut variable, declared, initializer);
            None
        };
        if let Some(length) = vertices {
            self.join_vertex_array(&mut variable, length);
        }
        let storage = variable.storage;
        if storage != Storage::Uniform {
            self.note_private(variable.ty, name.span);
        }
        let id = self.add_variable(variable, name);
        if self.spec.is_vulkan() {
            self.check_vulkan_variable(id, &declared.qualifiers, initializer);
        }
        if self.scopes.depth() > 0 {
            let span = initializer.map_or(name.span, |value| name.span.to(self.span_of(value)));
            return Some(self.module.add_stmt(StmtKind::Declare(id, initializer), span));
        }
        if let (Storage::Global, Some(value)) = (storage, initializer) {
            self.check_global_initializer(value);
            self.module.initializers.push((id, value));
        }
        None
    }

    /// A type with no declarator, as in `struct S { ... };`.
    pub(crate) fn empty_declaration(&mut self, declared: &DeclaredType) {
        let ty = if declared.ty == TypeId::VOID {
            declared.ty
        } else {
            self.sized(declared.ty, declared.span)
        };
        if ty == TypeId::ATOMIC_UINT || declared.qualifiers.parts.contains(Parts::LAYOUT) {
            return self.counter_defaults(declared);
        }
        self.qualified_variable(declared, Name::generated(""), ty, declared.span);
    }

    /// Checks the qualifiers against the type and the place.
    fn qualified_variable(
        &mut self,
        declared: &DeclaredType,
        name: Name,
        ty: TypeId,
        span: Span,
    ) -> Variable {
        let qualifiers = &declared.qualifiers;
        let plain = Parts::CONST | Parts::PRECISION | Parts::PRECISE;
        let storage = if self.scopes.depth() > 0 {
            self.allow(qualifiers, plain, "a variable inside a function");
            Storage::Local
        } else if let Some(keyword) = qualifiers.storage {
            self.interface_storage(qualifiers, keyword, ty, span)
        } else {
            self.allow(
                qualifiers,
                plain | Parts::CONSTANT_ID,
                "a variable that is not an input, an output or a uniform",
            );
            Storage::Global
        };
        let mut variable = Variable {
            precision: self.precision_of(declared),
            qualifiers: qualifiers.qualifiers,
            span,
            ..Variable::new(name, ty, storage)
        };
        let is_handle = ty.numeric().is_none() && self.holds(ty, Contents::OPAQUE);
        if is_handle && storage != Storage::Uniform && name.source.is_some() {
            let message = format!("`{}` is for uniforms and parameters only", self.describe(ty));
            self.error(Code::InvalidType, span, message);
            variable.ty = TypeId::ERROR;
        }
        variable
    }

    /// Checks the initializer of a variable that can have one, and gives a constant its value.
    fn initialize(
        &mut self,
        variable: &mut Variable,
        declared: &DeclaredType,
        name: Identifier,
        initializer: Option<ExprId>,
    ) -> Option<ExprId> {
        let value =
            initializer.and_then(|value| self.initial_value(variable.ty, value, declared.span));
        if !declared.qualifiers.parts.contains(Parts::CONST) {
            return value;
        }
        match value.and_then(|value| self.module.constant_id(value)) {
            Some(constant) if variable.storage == Storage::Local => {
                variable.storage = Storage::LocalConstant(constant)
            }
            Some(constant) => variable.storage = Storage::GlobalConstant(constant),
            None if self.leaves_constants_free() && value.is_some() => {}
            None => {
                let text = self.text(name.symbol);
                if let Some(value) = value {
                    let message =
                        format!("`{text}` is `const`, so its value must be a constant expression");
                    let error =
                        Diagnostic::error(Code::InvalidInitializer, self.span_of(value), message);
                    if self.forgive(
                        error.with_help("remove `const` to compute it while the shader runs"),
                    ) {
                        return Some(value);
                    }
                } else if initializer.is_none() && variable.ty != TypeId::ERROR {
                    self.error(
                        Code::InvalidInitializer,
                        name.span,
                        format!("`{text}` is `const`, so it needs a value"),
                    );
                }
                variable.ty = TypeId::ERROR;
                return None;
            }
        }
        value
    }

    /// The statement for the declarators of one declaration.
    pub(crate) fn group(&mut self, statements: &[StmtId], span: Span) -> StmtId {
        match *statements {
            [] => self.empty_statement(span),
            [only] => {
                self.module.stmts[only].span = span;
                only
            }
            _ => {
                let list = self.module.stmt_lists.add_list(statements);
                self.module.add_stmt(StmtKind::Group(list), span)
            }
        }
    }

    /// A `;` outside functions.
    pub(crate) fn stray_semicolon(&mut self, span: Span) {
        let message = "this `;` ends no declaration";
        let help = "remove it: none follows the body of a function";
        if self.spec.is_webgl() {
            self.webgl_error(Diagnostic::error(Code::Syntax, span, message).with_help(help));
        } else {
            self.report(Diagnostic::warning(Code::Syntax, span, message).with_help(help));
        }
    }
}
