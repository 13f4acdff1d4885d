//! Declaring names and resolving them.

use bevel_ast::{
    Code, Diagnostic, ExprId, ExprKind, Name, Span, Storage, Symbol, TypeId, Usage, Variable,
    VariableId,
};
use bevel_builtins::{BasicType, FunctionName, Predefined, Separate, TypeKeyword, Version};

use super::foreign_names::{foreign_variable_help, vulkan_help};
use super::{Builder, Entity, Identifier, Specifier};
use crate::keyword_since;

impl Builder<'_> {
    pub(crate) fn enter_scope(&mut self) {
        self.scopes.enter();
    }

    pub(crate) fn leave_scope(&mut self) {
        self.scopes.leave();
        self.precisions.leave(self.scopes.depth());
    }

    /// A use of the variable that has this name, if one has.
    #[inline(always)]
    pub(crate) fn variable_named(&mut self, name: Identifier) -> Option<ExprId> {
        match self.scopes.lookup(name.symbol)? {
            Entity::Variable(id) => Some(self.use_variable(id, name.span)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn use_variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &mut self.module[id];
        variable.usage |= Usage::REFERENCED;
        let (ty, precision) = (variable.ty, variable.precision);
        let expr = self.module.make_expr(ExprKind::Variable(id), ty, precision, span);
        self.module.exprs.add(expr)
    }

    /// Any other name as a value: a block's member, or a built-in that is new to the shader.
    pub(crate) fn other_name(&mut self, name: Identifier) -> ExprId {
        let kind = match self.scopes.lookup(name.symbol) {
            Some(Entity::Member(block, index)) => return self.use_member(block, index, name.span),
            Some(Entity::Function(_)) => "a function",
            Some(Entity::Block) => "the name of a block",
            Some(_) => "a type",
            None => return self.predefined_value(name).unwrap_or_else(|| self.undeclared(name)),
        };
        let message = format!("`{}` is {kind}, not a value", self.text(name.symbol));
        let error = Diagnostic::error(Code::WrongKindOfName, name.span, message);
        self.reject(self.with_declaration(error, name.symbol))
    }

    fn use_member(&mut self, block: VariableId, index: u32, span: Span) -> ExprId {
        let base = self.use_variable(block, span);
        let Some(members) = self.module.types.as_struct(self.module[block].ty) else {
            return self.invalid(span);
        };
        let field = &members.fields[index as usize];
        let (ty, precision) = (field.ty, field.precision);
        self.module.add_expr(ExprKind::Field(base, index), ty, precision, span)
    }

    #[cold]
    fn undeclared(&mut self, name: Identifier) -> ExprId {
        let text = self.text(name.symbol);
        let mut error =
            Diagnostic::error(Code::UndeclaredName, name.span, format!("`{text}` is not declared"));
        error.help.extend(match FunctionName::find(text) {
            Some(_) => Some(format!("`{text}` is a built-in function: call it as `{text}(...)`")),
            None => foreign_variable_help(text).or_else(|| self.suggest(text, self.value_names())),
        });
        self.bind_placeholder(name);
        self.reject(error)
    }

    /// The variables and constants that the shader can name here.
    fn value_names(&self) -> impl Iterator<Item = &str> {
        let declared = self.scopes.iter().filter(|&(_, entity)| {
            matches!(entity, Entity::Variable(_) | Entity::Member(..))
                && !self.is_placeholder(entity)
        });
        let predefined = Predefined::ALL.iter().filter(|it| it.availability.allows(self.dialect()));
        predefined.map(|it| it.name).chain(declared.map(|(symbol, _)| self.text(symbol)))
    }

    /// Gives a name that drew an error a meaning that draws no more.
    pub(super) fn bind_placeholder(&mut self, name: Identifier) {
        let variable = Variable::new(Name::user(name.symbol), TypeId::ERROR, Storage::Local);
        let id = self.module.variables.add(variable);
        self.scopes.bind_global(name.symbol, Entity::Variable(id), name.span);
    }

    pub(super) fn is_placeholder(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Variable(id) if self.module[id].ty == TypeId::ERROR)
    }

    #[inline]
    pub(crate) fn struct_named(&self, symbol: Symbol) -> Option<TypeId> {
        match self.scopes.lookup(symbol) {
            Some(Entity::Struct(ty)) => Some(ty),
            _ => None,
        }
    }

    /// An identifier, used as a type.
    pub(crate) fn named_type(&mut self, name: Identifier) -> Specifier {
        let ty = match self.scopes.lookup(name.symbol) {
            Some(Entity::Struct(ty)) => ty,
            other => {
                self.not_a_type(name, other);
                TypeId::ERROR
            }
        };
        Specifier { ty, span: name.span, defines_struct: false }
    }

    #[cold]
    fn not_a_type(&mut self, name: Identifier, entity: Option<Entity>) {
        let text = self.text(name.symbol);
        let error =
            Diagnostic::error(Code::UnknownType, name.span, format!("`{text}` is not a type"));
        match entity {
            Some(entity) if self.is_placeholder(entity) => return,
            Some(_) => return self.report(self.with_declaration(error, name.symbol)),
            None => self.bind_placeholder(name),
        }
        self.reach(name.span);
        if let Some(keyword) = TypeKeyword::find(text)
            && let Err(why) = keyword.availability.check(self.dialect())
        {
            return self.unavailable(&format!("the type `{text}`"), name.span, why);
        }
        let structs = self.scopes.iter().filter(|(_, entity)| matches!(entity, Entity::Struct(_)));
        let keywords = BasicType::KEYWORDS.iter().map(|&(keyword, _)| keyword);
        let candidates = structs.map(|(symbol, _)| self.text(symbol)).chain(keywords);
        let help = (self.later_keyword_help(name.symbol).or_else(|| hlsl_type_help(text)))
            .or_else(|| Separate::from_keyword(text).map(|_| vulkan_help(text)))
            .or_else(|| self.suggest(text, candidates));
        self.report(Diagnostic { help: help.into_iter().collect(), ..error });
    }

    /// Help for an identifier that was probably meant as a keyword of a later version.
    pub(crate) fn later_keyword_help(&self, symbol: Symbol) -> Option<String> {
        let text = self.text(symbol);
        let since = keyword_since(text).filter(|&since| since > self.version)?.number();
        Some(format!(
            "`{text}` needs `#version {since} es`, and this shader is version {}",
            self.version.number()
        ))
    }

    #[cold]
    pub(crate) fn type_as_value(&mut self, ty: TypeId, span: Span) {
        let message = format!("`{}` is a type, not a value", self.describe(ty));
        self.error(Code::WrongKindOfName, span, message);
    }

    #[cold]
    pub(crate) fn value_as_type(&mut self, value: ExprId) -> Specifier {
        if self.module[value].ty != TypeId::ERROR {
            self.error(Code::UnknownType, self.span_of(value), "this is a value, not a type");
        }
        Specifier { span: self.span_of(value), ..Specifier::INVALID }
    }

    /// `base[]`
    #[cold]
    pub(crate) fn missing_index(&mut self, base: ExprId, span: Span) -> ExprId {
        if self.module[base].ty != TypeId::ERROR {
            self.error(Code::Syntax, span, "expected an index between the brackets");
        }
        self.invalid(span)
    }

    fn with_declaration(&self, error: Diagnostic, symbol: Symbol) -> Diagnostic {
        match self.scopes.entry(symbol) {
            Some(entry) => error.with_label(entry.span, "it is declared here"),
            None => error,
        }
    }

    /// Binds a name in the innermost scope.
    pub(super) fn declare(&mut self, name: Identifier, entity: Entity) {
        self.declare_and_hide(name, entity);
    }

    /// Returns whether the name had a meaning.
    #[inline(always)]
    fn declare_and_hide(&mut self, name: Identifier, entity: Entity) -> bool {
        if is_reserved(self.text(name.symbol)) {
            self.reserved_name(name);
        }
        let earlier = self.scopes.entry(name.symbol).is_some();
        if earlier {
            self.check_may_hide(name);
        }
        self.scopes.bind(name.symbol, entity, name.span);
        earlier
    }

    #[inline(never)]
    fn check_may_hide(&mut self, name: Identifier) {
        if let Some(earlier) = self.scopes.local(name.symbol)
            && !self.is_placeholder(earlier.entity)
        {
            self.redeclared(name, earlier.span);
        }
    }

    #[cold]
    pub(super) fn redeclared(&mut self, name: Identifier, earlier: Span) {
        let message = format!("`{}` is already declared", self.text(name.symbol));
        let error = Diagnostic::error(Code::Redeclared, name.span, message);
        let error = error.with_label(earlier, "the first declaration is here");
        let is_parameter = matches!(self.scopes.lookup(name.symbol), Some(Entity::Variable(id)) if matches!(self.module[id].storage, Storage::Parameter(_)));
        if is_parameter && self.is_in_function() && self.has_appendix_a() {
            self.webgl_error(error);
        } else {
            self.report(error);
        }
    }

    /// Adds a variable to the module and to the innermost scope.
    #[inline(always)]
    pub(super) fn add_variable(&mut self, variable: Variable, name: Identifier) -> VariableId {
        let id = self.module.variables.add(variable);
        let hides = self.declare_and_hide(name, Entity::Variable(id));
        if self.scopes.depth() == 0 {
            self.module.globals.push(id);
        } else if hides {
            self.module[id].usage |= Usage::SHADOWS;
        }
        id
    }

    /// A local would also hide a later global, once that is passed down to the functions it calls.
    pub(super) fn mark_late_shadows(&mut self) {
        if !self.scopes.has_late_global {
            return;
        }
        for id in self.module.variables.ids() {
            let variable = &mut self.module.variables[id];
            if !variable.storage.is_global()
                && let Some(Entity::Variable(_)) =
                    variable.name.source.and_then(|symbol| self.scopes.lookup(symbol))
            {
                variable.usage |= Usage::SHADOWS;
            }
        }
    }

    pub(super) fn check_not_reserved(&mut self, name: Identifier) {
        if is_reserved(self.text(name.symbol)) {
            self.reserved_name(name);
        }
    }

    #[cold]
    #[inline(never)]
    fn reserved_name(&mut self, Identifier { symbol, span }: Identifier) {
        let text = self.text(symbol);
        if text.starts_with("gl_") {
            let message = format!("`{text}` is reserved: only built-in names start with `gl_`");
            return self.error(Code::ReservedName, span, message);
        }
        let doubled = text.contains("__");
        let reason =
            if doubled { "it has two underscores in a row" } else { "it starts with `webgl_`" };
        let message = format!("`{text}` is reserved: {reason}");
        if self.spec.is_webgl() {
            self.webgl_error(Diagnostic::error(Code::ReservedByWebGl, span, message));
        } else if doubled && self.version == Version::Es100 {
            self.report(Diagnostic::warning(Code::ReservedName, span, message));
        }
    }
}

#[inline(always)]
fn is_reserved(name: &str) -> bool {
    let mut rest = name.as_bytes();
    if matches!(rest, [b'g', b'l', ..] | [b'w', b'e', ..] | [b'_', ..])
        && ["gl_", "webgl_", "_webgl_"].iter().any(|it| name.starts_with(it))
    {
        return true;
    }
    // Of two underscores in a row, one is at an odd index.
    while let [even, odd, after @ ..] = rest {
        if *odd == b'_' && (*even == b'_' || after.first() == Some(&b'_')) {
            return true;
        }
        rest = after;
    }
    false
}

fn hlsl_type_help(name: &str) -> Option<String> {
    let (scalar, shape) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let glsl = match (scalar, shape.contains('x')) {
        ("float" | "half" | "fixed", false) => format!("vec{shape}"),
        ("float" | "half" | "fixed", true) => format!("mat{shape}"),
        ("int" | "uint" | "bool", false) => format!("{}vec{shape}", &scalar[..1]),
        _ => return None,
    };
    BasicType::from_keyword(&glsl)
        .map(|ty| format!("`{name}` is HLSL or Metal: GLSL calls it `{ty}`"))
}
